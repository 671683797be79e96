"""Reads a JSON request body.

Any Content-Type and a byte-order mark are accepted. Size, nesting depth and upload time are
limited.
"""

import json
import re
from itertools import accumulate
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent

from app.api.reasons import BadField, BadRequest
from app.domain.rules.errors import InvalidInput, Refusal, Violation

MAX_BYTES = 16_384
MAX_DEPTH = 8
MAX_SECONDS = 10

# orjson is not used here because it rounds large integers. `parse_constant=int` makes NaN and
# Infinity raise ValueError.
_DECODER = json.JSONDecoder(parse_constant=int)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_json(raw: bytes) -> Any:
    """Parse a request body. An empty body counts as an empty object."""
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeError:
        raise Refusal(BadRequest.NOT_UTF8) from None
    if not text.strip():
        return {}
    _check_depth(text)
    try:
        fields = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Refusal(BadRequest.NOT_JSON, cause=str(error)) from None
    except ValueError:
        raise Refusal(BadRequest.BAD_NUMBER) from None
    if "\\u" in text and isinstance(fields, dict):
        _check_unicode(fields)
    return fields


def receive(environ: WSGIEnvironment) -> bytes:
    """Read the body's bytes, within the limits on size and time.

    gunicorn has already validated Content-Length, and its stream ends where the body ends.
    """
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    if declared > MAX_BYTES:
        raise Refusal(BadRequest.BODY_TOO_LARGE, limit=MAX_BYTES)
    try:
        with gevent.Timeout(MAX_SECONDS, TimeoutError):
            raw: bytes = environ["wsgi.input"].read(MAX_BYTES + 1)
    except TimeoutError:
        raise Refusal(BadRequest.BODY_TOO_SLOW, seconds=MAX_SECONDS) from None
    except Exception:  # gunicorn has many errors for a broken chunked body
        raise Refusal(BadRequest.BODY_BROKEN) from None
    if len(raw) > MAX_BYTES:
        raise Refusal(BadRequest.BODY_TOO_LARGE, limit=MAX_BYTES)
    if len(raw) < declared:
        raise Refusal(BadRequest.BODY_TOO_SHORT)
    return raw


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    steps = ((char in "[{") - (char in "]}") for char in _STRING.sub("", text))
    if max(accumulate(steps), default=0) > MAX_DEPTH:
        raise Refusal(BadRequest.TOO_DEEP, limit=MAX_DEPTH)


def _check_unicode(fields: dict[str, Any]) -> None:
    """Refuse a lone surrogate. It is valid JSON, so the error names the field that has it."""
    for name, value in fields.items():
        if _SURROGATE.search(json.dumps([name, value], ensure_ascii=False)):
            printable = name.encode(errors="backslashreplace").decode()
            raise InvalidInput(Violation(printable, BadField.NOT_UNICODE))
