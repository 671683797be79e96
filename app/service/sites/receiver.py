"""Posting to a site's webhook receiver, which may be slow, broken or hostile."""

import asyncio
from contextlib import suppress
from functools import cache

import httpx

ANSWER_SECONDS = 15  # for the whole answer, since a receiver could send it a byte at a time

_BODY_SECONDS = 0.1
_BODY_BYTES = 65_536


async def post(url: str, headers: dict[str, str], body: bytes) -> str | None:
    """Returns what went wrong, or None if the receiver has taken the request."""
    request = _http().build_request("POST", url, headers=headers, content=body)
    request.headers.pop("Cookie", None)  # one site's receiver must not set any for another's
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            reply = await _http().send(request, stream=True)
    except TimeoutError:
        return f"No answer in {ANSWER_SECONDS} seconds."
    except (httpx.HTTPError, OSError) as error:
        return f"{type(error).__name__}: {error}"[:200]
    await _discard_body(reply)
    return None if reply.is_success else f"HTTP {reply.status_code}"


@cache
def _http() -> httpx.AsyncClient:
    limits = httpx.Limits(max_connections=None)
    return httpx.AsyncClient(timeout=None, limits=limits, trust_env=False)


async def _discard_body(reply: httpx.Response) -> None:
    """Reading a short body to its end lets the connection be used again."""
    with suppress(TimeoutError, httpx.HTTPError):
        async with asyncio.timeout(_BODY_SECONDS):
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > _BODY_BYTES:
                    break
    await reply.aclose()
