"""flask-smorest's blueprint with our parser, and what routes have in common."""

from typing import Any

import flask_smorest
import orjson
from flask import Response, current_app
from flask.json.provider import JSONProvider
from werkzeug.routing import BaseConverter

from app.api.parser import Parser
from app.api.schemas.request_fields import RequestBody
from app.service.ids import ID_PATTERN
from app.store import Store


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()


no_fields = Blueprint.ARGUMENTS_PARSER.use_kwargs(RequestBody())
"""A decorator for a write route that takes no fields. Any field sent is refused as unknown."""


class IdConverter(BaseConverter):
    """Matches only well-formed ids, so that other text is a 404 and never enters a Redis key."""

    regex = ID_PATTERN


class OrjsonProvider(JSONProvider):
    def dumps(self, obj: Any, **_: Any) -> str:
        return orjson.dumps(obj).decode()

    def loads(self, s: str | bytes, **_: Any) -> Any:
        return orjson.loads(s)

    def response(self, *args: Any, **_: Any) -> Response:
        response = json_response(*args)
        if args == (None,):  # a 204
            del response.headers["Content-Type"]
        return response


def json_response(body: Any, status: int = 200, cache: str = "no-store") -> Response:
    """A JSON response that skips marshmallow.

    Routes return a game's view this way, since a marshmallow dump adds 15% to the time of a move.
    Their `response` decorator then only documents the reply. The tests check every reply against
    the spec.
    """
    headers, text = (
        [("Cache-Control", cache)],
        body if isinstance(body, bytes) else orjson.dumps(body),
    )
    return Response(text, status, headers, content_type="application/json")


def current_store() -> Store:
    store: Store = current_app.extensions["store"]
    return store
