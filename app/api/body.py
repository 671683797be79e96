"""Reading a JSON body: forgiving about labels and byte-order marks, strict about size."""

import json
import re
from itertools import accumulate
from typing import Any, NoReturn

import gevent
from flask import Request

from app.domain.refusal import Invalid, Refusal

MAX_BYTES = 16_384
MAX_DEPTH = 8
MAX_SECONDS = 10

# Not orjson, which rounds a large integer. `int` is there to refuse NaN and Infinity.
_DECODER = json.JSONDecoder(parse_constant=int)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_json(request: Request) -> Any:
    """The body that `receive` took in. No body at all reads as an empty object."""
    raw = request.environ["palace.body"]
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeError:
        raise Refusal("malformed_json", "The body is not valid UTF-8.") from None
    if not text.strip():
        return {}
    _check_depth(text)
    try:
        fields = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Refusal("malformed_json", f"The body is not valid JSON: {error}.") from None
    except ValueError:
        raise Refusal("malformed_json", "The body has a number that JSON cannot hold.") from None
    if "\\u" in text and isinstance(fields, dict):
        _check_unicode(fields)
    return fields


def receive(request: Request) -> None:
    """gunicorn has checked the length, and ends its stream where the body ends."""
    declared = int(request.environ.get("CONTENT_LENGTH") or 0)
    if declared > MAX_BYTES:
        _too_large()
    try:
        with gevent.Timeout(MAX_SECONDS, TimeoutError):
            raw: bytes = request.environ["wsgi.input"].read(MAX_BYTES + 1)
    except TimeoutError:
        raise Refusal("request_timeout", f"The body took over {MAX_SECONDS} s to arrive.") from None
    except Exception:  # gunicorn has many errors for a broken chunked body
        raise Refusal("bad_request", "The body broke off or is wrongly framed.") from None
    if len(raw) > MAX_BYTES:
        _too_large()
    if len(raw) < declared:
        raise Refusal("bad_request", "The body is shorter than its Content-Length.")
    request.environ["palace.body"] = raw


def _too_large() -> NoReturn:
    raise Refusal("too_large", f"A request body can be at most {MAX_BYTES} bytes.")


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    steps = ((char in "[{") - (char in "]}") for char in _STRING.sub("", text))
    if max(accumulate(steps), default=0) > MAX_DEPTH:
        raise Refusal("malformed_json", f"JSON can be nested at most {MAX_DEPTH} levels deep.")


def _check_unicode(fields: dict[str, Any]) -> None:
    """Half a surrogate pair is allowed by JSON's grammar, so it is an error of its field."""
    for name, value in fields.items():
        if _SURROGATE.search(json.dumps([name, value], ensure_ascii=False)):
            printable = name.encode(errors="backslashreplace").decode()
            raise Invalid({printable: ["This text is not valid Unicode."]})
