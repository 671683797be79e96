"""What every request gets, routed or not: CORS, an id, a line in the log, and a timing.

This is plain WSGI because it is on the path of every poll, where Flask's hooks cost too much.
"""

import re
from collections.abc import Iterable
from functools import cache
from http import HTTPMethod
from random import getrandbits
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from app import logs
from app.api import metrics
from app.api.problems import CORS_HEADERS

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,40}")  # too short to be a token sent by mistake
_METHODS = frozenset(HTTPMethod.__members__)
_PROBES = ("/healthz", "/readyz", "/metrics")  # these would drown the log
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, X-Request-Id, *",
    ),
    ("Access-Control-Max-Age", "86400"),
]


class Edge:
    def __init__(self, inner: WSGIApplication) -> None:
        self._inner = inner

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = f"{getrandbits(64):016x}"
        environ["palace.request_id"] = request_id

        def respond(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            _record(environ, status[:3], perf_counter() - began)
            headers = [*headers, *CORS_HEADERS, ("X-Request-Id", request_id)]
            return start_response(status, headers, exc_info)

        if (
            environ["REQUEST_METHOD"] == "OPTIONS"
            and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        ):
            respond("204 No Content", _PREFLIGHT)
            return []
        return self._inner(environ, respond)


def _record(environ: WSGIEnvironment, status: str, seconds: float) -> None:
    """Only the route's pattern is recorded. A path may hold a table code, or anything at all."""
    rule = getattr(environ.get("werkzeug.request"), "url_rule", None)
    route = _pattern(rule.rule) if rule else "none"
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
    metrics.latency(route, method, status, "palace.held" in environ).observe(seconds)
    if route in _PROBES:
        return
    logs.info(
        "request",
        request_id=environ["palace.request_id"],
        method=method,
        route=route,
        status=int(status),
        code=environ.get("palace.code"),
        ms=round(seconds * 1000, 2),
        player_id=environ.get("palace.player_id"),
        game_id=environ.get("palace.game_id"),
    )


@cache
def _pattern(rule: str) -> str:
    return re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule)
