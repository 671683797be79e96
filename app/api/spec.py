"""The parts of the OpenAPI document that belong to no one route."""

from copy import deepcopy
from importlib.metadata import version
from typing import Any

import flask_smorest
import orjson
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask
from marshmallow import fields

from app.api.examples import EXAMPLES, REFUSALS
from app.api.problems import CODES, PROBLEM_JSON, STATUS_OF, problem
from app.api.routing import ERROR_NAMES, IdConverter
from app.api.schemas import events, moves
from app.api.schemas.fields import Described
from app.api.schemas.shapes import ID, INTEGER, TEXT, Output, always, array, open_set, sometimes
from app.service.views import Json

_INTRODUCTION = """\
Play Palace (Vändtia, Shithead) without knowing its rules.

1. `POST /v1/players` gives you a token. Send it as `Authorization: Bearer TOKEN`.
2. `POST /v1/games` with `{"computers": ["medium"]}` deals a game.
3. Post any entry of `you.legal_moves` to `/v1/games/{id}/moves?wait=30`. The reply comes when it
   is your turn again. Repeat until `status` is `finished`, `interrupted` or `abandoned`.

Every error is `application/problem+json` with a stable `code`, and a refused request changes
nothing. Event types, inbox types, error codes, presets and computer levels are open sets, and
replies may gain fields: ignore what you do not know.
"""


class Problem(Output):
    status = always(INTEGER)
    title = always(TEXT)
    detail = always(TEXT, "A sentence that can be shown to a person.")
    code = always(open_set(STATUS_OF), "What a program should act on; else go by `status`.")
    errors = sometimes(
        {"type": "object", "additionalProperties": array(TEXT)},
        "With `invalid_request`: what is wrong, by field. Nested fields read `rules.swap`.",
    )


class Api(flask_smorest.Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = "Error"

    def __init__(self, app: Flask) -> None:
        app.config.update(
            API_TITLE="Palace",
            API_VERSION=version("palace-service"),
            OPENAPI_VERSION="3.1.0",
            API_SPEC_OPTIONS={"info": {"description": _INTRODUCTION}},
        )
        plugin = MarshmallowPlugin(schema_name_resolver=_schema_name)
        super().__init__(app, spec_kwargs={"marshmallow_plugin": plugin})
        plugin.converter.add_attribute_function(_own_json_schema)  # type: ignore[union-attr]
        self.register_converter(IdConverter, lambda _: dict(ID))
        self.spec.components.security_scheme("bearer", {"type": "http", "scheme": "bearer"})
        self.spec.components.response("Error", _error("Any other error."))
        for status, name in ERROR_NAMES.items():
            self.spec.components.response(name, _error_with(status))

    def _register_error_handlers(self) -> None:
        """Ours are in errors.py."""

    def _register_responses(self) -> None:
        """Ours are problem documents, and are registered above."""

    def _register_etag_headers(self) -> None:
        """The one route with an ETag describes it itself."""

    def _register_pagination_header(self) -> None:
        """Lists have cursors in the body instead."""

    def document(self) -> Json:
        components = self.spec.components
        for name, (union, members) in (moves.UNIONS | events.UNIONS).items():
            for member in members:
                components.schema(member.__name__, schema=member)
            components.schemas[name] = union
        for name, example in EXAMPLES.items():
            components.schemas[name]["examples"] = [example]
        document: Json = self.spec.to_dict()
        return document


def _schema_name(schema: Any) -> str:
    name: str = (schema if isinstance(schema, type) else type(schema)).__name__
    return name


def _own_json_schema(_converter: Any, field: fields.Field[Any], **_: Any) -> Json:
    if not isinstance(field, Described):
        return {}
    schema: Json = deepcopy(field.json_schema)
    if field.allow_none and "anyOf" in schema:
        schema["anyOf"].append({"type": "null"})
    elif field.allow_none:
        schema["type"] = [schema["type"], "null"]
    return schema


def _error(description: str) -> Json:
    return {"description": description, "content": {PROBLEM_JSON: {"schema": Problem}}}


def _error_with(status: int) -> Json:
    response = _error("The `code` is " + " or ".join(f"`{code}`" for code in CODES[status]) + ".")
    response["content"][PROBLEM_JSON]["example"] = orjson.loads(problem(REFUSALS[status])[2])
    if status in (429, 503):
        wait = {"description": "Seconds to wait.", "required": True, "schema": INTEGER}
        response["headers"] = {"Retry-After": wait}
    return response
