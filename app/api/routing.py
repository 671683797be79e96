"""One decorator that declares a route: who may call it, what it takes, and what the spec says."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Literal

import flask_smorest
import orjson
from flask import Response, current_app, request
from marshmallow import Schema
from werkzeug.routing import BaseConverter

from app.api import callers
from app.api.body import receive
from app.api.parser import Parser
from app.api.schemas.fields import Input
from app.service.chance import ID_PATTERN
from app.service.palace import Palace
from app.service.views import Json

Handler = Callable[..., Json | Response | None]
Access = Literal["player", "anyone"]

ERROR_NAMES = {
    400: "MalformedJson",
    401: "Unauthorized",
    403: "Forbidden",
    404: "NotFound",
    409: "Conflict",
    413: "TooLarge",
    422: "InvalidRequest",
    429: "RateLimited",
    503: "Unavailable",
}


class IdConverter(BaseConverter):
    """Anything else is a 404 before it gets near a Redis key."""

    regex = ID_PATTERN


def current_palace() -> Palace:
    palace: Palace = current_app.extensions["palace"]
    return palace


def reply(body: Json | None, status: int = 200, etag: str | None = None) -> Response:
    if etag is None:
        headers = [("Cache-Control", "no-store")]
    else:
        headers = [("Cache-Control", "private, no-cache"), ("ETag", etag)]
    if body is None:
        response = Response(None, status, headers)
        del response.headers["Content-Type"]
        return response
    return Response(orjson.dumps(body), status, headers, content_type="application/json")


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    def operation(
        self,
        method: str,
        rule: str,
        *,
        returns: type[Schema] | None,
        status: int = 200,
        access: Access = "player",
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        headers: type[Schema] | None = None,
        errors: Sequence[int] = (),
        doc: Json | None = None,
    ) -> Callable[[Handler], Handler]:
        """The handler is called with the palace, the caller, each of the body, query and headers
        that it declares, and the path's parameters. Its name is the operation's id.
        """
        names_a_game = rule.startswith("/v1/games/<")
        statuses = {401, 413, 429, 503, *errors}
        statuses |= set() if method in ("GET", "DELETE") else {400, 422}
        statuses |= {422} if query or headers else set()
        statuses |= {404} if "<" in rule else set()

        given = {"json": body, "query": query, "headers": headers}
        declared = {location: schema() for location, schema in given.items() if schema}
        # A write that takes no fields still refuses one by name.
        inputs = declared if method in ("GET", "DELETE") else {"json": Input()} | declared
        parse = self.ARGUMENTS_PARSER.parse

        def decorate(handler: Handler) -> Handler:
            @wraps(handler)
            def serve(**path: Any) -> Response:
                palace, req = current_palace(), request._get_current_object()  # type: ignore[attr-defined]
                if "json" in inputs:  # first, or a slow body would act on an old token and clock
                    receive(req)
                caller = callers.admit(palace, req, path.pop("id") if names_a_game else "")
                if access == "player":
                    caller.require_player()
                fields = {where: parse(each, req, location=where) for where, each in inputs.items()}
                result = handler(palace, caller, *[fields[where] for where in declared], **path)
                return result if isinstance(result, Response) else reply(result, status)

            # flask-smorest's decorators are wanted only for what they add to the spec, which they
            # keep in `_apidoc`. Their wrappers would cost each request time and stack.
            described = self.response(status, returns)(serve)
            for location, schema in declared.items():
                described = self.arguments(schema, location=location, **_about(schema))(described)
            described = self.doc(
                operationId=handler.__name__,
                security=[{"bearer": []}, *([{}] if access == "anyone" else [])],
                responses={each: ERROR_NAMES[each] for each in sorted(statuses)},
            )(described)
            serve._apidoc = self.doc(**(doc or {}))(described)._apidoc  # type: ignore[attr-defined]
            self.add_url_rule(rule, view_func=serve, methods=[method])
            return handler

        return decorate


def _about(schema: Schema) -> Json:
    """A body may be left out if all its fields may. A union has no fields of its own."""
    required = not schema.fields or any(each.required for each in schema.fields.values())
    return {"required": required, "example": getattr(schema, "example", None)}
