"""Where flask-smorest gets a request's fields from, and how it reports the wrong ones."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, NoReturn

from flask import Request, g
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from app.api.body import read_json
from app.api.reasons import BadField
from app.domain.rules.errors import InvalidInput, Violation

_MAX_VIOLATIONS = 20
_SCHEMA_ERRORS = {each.word: each for each in (BadField.NOT_AN_OBJECT, BadField.UNKNOWN_FIELD)}


class Parser(FlaskParser):
    def parse(self, argmap: Any, req: Request | None = None, **options: Any) -> Any:
        if options["location"] == "query" and req is not None and not req.query_string:
            return dict(_defaults(argmap))  # most polls and moves have no query
        return super().parse(argmap, req, **options)

    def load_json(self, req: Request, schema: Schema) -> Any:
        return read_json(g.body)

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        """A repeated parameter reads as a list with commas, and an empty one as absent."""
        given = {name: ",".join(filter(None, req.args.getlist(name))) for name in schema.fields}
        return {name: value for name, value in given.items() if value}

    def load_headers(self, req: Request, schema: Schema) -> Any:
        names = (field.data_key or name for name, field in schema.load_fields.items())
        return {name: value for name in names if (value := req.headers.get(name))}

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        (messages,) = error.messages.values()  # under the name of the location
        raise InvalidInput(*islice(_violations(messages, ()), _MAX_VIOLATIONS))


@cache
def _defaults(schema: Schema) -> Any:
    return schema.load({})


def _violations(messages: Any, path: tuple[str | int, ...]) -> Iterator[Violation]:
    """Flatten marshmallow's nested error messages into violations.

    A nested field gets a dotted name, such as `rules.swap`. An error in a list item is reported for
    the list, with the index as `item`.
    """
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _violations(inner, path if key == "_schema" else (*path, key))
        return
    field = ".".join(step[:60] for step in path if isinstance(step, str)) or "body"
    item = next(({"item": step} for step in path if isinstance(step, int)), {})
    for message in messages:
        reason, params = (_SCHEMA_ERRORS[message], {}) if isinstance(message, str) else message
        yield Violation(field, reason, params | item)
