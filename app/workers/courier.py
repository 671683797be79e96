"""The thread that posts webhooks. Each site has a task of its own, so none waits for another."""

import asyncio
from contextlib import suppress
from functools import cached_property
from threading import Thread

import httpx

from app import logs
from app.service.sites import webhooks
from app.store.errors import Unavailable
from app.workers.shift import Shift

_TICK_SECONDS = 0.1
_ANSWER_SECONDS = 15  # in all, since a receiver could send its headers a byte at a time
_BODY_SECONDS = 0.1
_BODY_BYTES = 65_536


class Courier(Thread):
    def __init__(self, shift: Shift) -> None:
        super().__init__(daemon=True)
        self._shift, self._store = shift, shift.store
        self._in_hand: dict[str, asyncio.Task[None]] = {}

    def run(self) -> None:
        asyncio.run(self._claim_sites())

    @cached_property
    def _http(self) -> httpx.AsyncClient:
        limits = httpx.Limits(max_connections=None)
        return httpx.AsyncClient(timeout=None, limits=limits, trust_env=False)

    async def _claim_sites(self) -> None:
        while not self._shift.is_ending:
            with suppress(Unavailable):  # the sweep logs it
                for site_id in self._store.webhooks.claim(held=list(self._in_hand)):
                    if site_id not in self._in_hand:
                        self._in_hand[site_id] = asyncio.create_task(self._deliver(site_id))
            await asyncio.sleep(_TICK_SECONDS)

    async def _deliver(self, site_id: str) -> None:
        """After a failure here the lease runs out, and the item is sent again."""
        try:
            while await webhooks.deliver_next(self._store, site_id, self._post):
                await asyncio.sleep(0)
        except Unavailable:
            pass
        except Exception as error:
            logs.fault("job_failed", error, site_id=site_id)
            self._shift.counters.add("failed_jobs")
        finally:
            del self._in_hand[site_id]

    async def _post(self, url: str, headers: dict[str, str], body: bytes) -> str | None:
        request = self._http.build_request("POST", url, headers=headers, content=body)
        request.headers.pop("Cookie", None)  # one site's receiver must not set any for another's
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                reply = await self._http.send(request, stream=True)
        except TimeoutError:
            return f"No answer in {_ANSWER_SECONDS} seconds."
        except (httpx.HTTPError, OSError) as error:
            return f"{type(error).__name__}: {error}"[:200]
        await _skim(reply)
        return None if reply.is_success else f"HTTP {reply.status_code}"


async def _skim(reply: httpx.Response) -> None:
    """Reading a short body to its end lets the connection be used again."""
    with suppress(TimeoutError, httpx.HTTPError):
        async with asyncio.timeout(_BODY_SECONDS):
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > _BODY_BYTES:
                    break
    await reply.aclose()
