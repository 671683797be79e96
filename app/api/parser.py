"""Where flask-smorest gets a request's fields from, and how it reports the wrong ones."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NoReturn

from flask import Request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from app.api.body import read_json
from app.domain.refusal import Invalid

_MAX_ERRORS = 20


class Parser(FlaskParser):
    def parse(self, argmap: Any, req: Request | None = None, **options: Any) -> Any:
        # Most polls and moves have no query, and validating nothing is a tenth of a 304.
        if options["location"] == "query" and req is not None and not req.query_string:
            return dict(_defaults(argmap))
        return super().parse(argmap, req, **options)

    def load_json(self, req: Request, schema: Schema) -> Any:
        return read_json(req)

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        """A repeated parameter reads as a list with commas."""
        return {name: ",".join(values) for name, values in req.args.lists()}

    def load_headers(self, req: Request, schema: Schema) -> Any:
        names = (field.data_key or name for name, field in schema.load_fields.items())
        return {name: req.headers[name] for name in names if name in req.headers}

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        (messages,) = error.messages.values()  # under the name of the location
        errors: dict[str, list[str]] = {}
        for _, (field, message) in zip(range(_MAX_ERRORS), _flatten(messages, ()), strict=False):
            errors.setdefault(field, []).append(message)
        raise Invalid(errors)


@cache
def _defaults(schema: Schema) -> Any:
    return schema.load({})


def _flatten(messages: Any, path: tuple[str | int, ...]) -> Iterator[tuple[str, str]]:
    """`rules.swap` for a nested field. An item's error belongs to its list."""
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _flatten(inner, path if key == "_schema" else (*path, key))
        return
    field = ".".join(step[:60] for step in path if isinstance(step, str)) or "body"
    item = "".join(f"Item {step}: " for step in path if isinstance(step, int))
    for message in messages:
        yield field, item + message
