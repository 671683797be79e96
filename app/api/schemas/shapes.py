"""Building blocks for describing replies."""

from collections.abc import Iterable, Mapping
from typing import Any

from marshmallow import EXCLUDE, Schema, fields

from app.api.schemas.fields import Described
from app.service.chance import ID_PATTERN
from app.service.views import Json

INTEGER = {"type": "integer"}
COUNT = {"type": "integer", "minimum": 0}
SEAT = {"type": "integer", "minimum": 0, "maximum": 4}
POSITION = {"type": "integer", "minimum": 0, "maximum": 2}
DIRECTION = {"type": "integer", "minimum": -1, "maximum": 1}
BOOLEAN = {"type": "boolean"}
TEXT = {"type": "string"}
ID = {"type": "string", "pattern": f"^{ID_PATTERN}$"}
TIME = {"type": "string", "format": "date-time"}
RANK = {"type": "string", "pattern": "^[2-9TJQKA]$"}
CARD = {"type": "string", "pattern": "^[2-9TJQKA][CDHS]$"}


class Output(Schema):
    """Later releases may add fields, so the spec does not forbid others."""

    class Meta:
        unknown = EXCLUDE


def array(item: Json) -> Json:
    return {"type": "array", "items": item}


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def one_of(*words: str) -> Json:
    return {"type": "string", "enum": list(words)}


def open_set(known: Iterable[str]) -> Json:
    """Not an enum, so that a generated client survives a new value."""
    return {"type": "string", "x-extensible-enum": list(known), "examples": list(known)[:1]}


def always(shape: Json, description: str | None = None) -> Described:
    if values := shape.get("x-extensible-enum"):
        known = ", ".join(f"`{value}`" for value in values)
        description = f"{description or ''} An open set; so far {known}.".strip()
    return Described(shape, description, required=True)


def or_null(shape: Json, description: str | None = None) -> Described:
    field = always(shape, description)
    field.allow_none = True
    return field


def sometimes(shape: Json, description: str) -> Described:
    return Described(shape, description)


def nested(schema: type[Schema], description: str = "", **options: Any) -> fields.Nested:
    metadata = {"description": description} if description else {}
    return fields.Nested(schema, required=True, metadata=metadata, **options)


def variant(
    base: type[Schema], name: str, kind: str, description: str, own: Mapping[str, Any]
) -> type[Schema]:
    """One member of a union that is told apart by `type`."""
    tag = Described({"type": "string", "const": kind}, description, required=True)
    return base.from_dict({"type": tag, **own}, name=name)


def fallback(name: str, known: Iterable[str], own: Mapping[str, Any]) -> type[Schema]:
    """The member of an open union that stands for types added later."""
    tag = always({"type": "string", "not": {"enum": list(known)}}, "A later type. Ignore it.")
    return Output.from_dict({"type": tag, **own}, name=name)


def union(
    description: str, members: Mapping[str, type[Schema]], *others: type[Schema]
) -> tuple[Json, list[type[Schema]]]:
    """The union's JSON Schema, and the schemas that it refers to."""
    schemas = [*members.values(), *others]
    mapping = {kind: ref(schema.__name__)["$ref"] for kind, schema in members.items()}
    return {
        "description": description,
        "oneOf": [ref(schema.__name__) for schema in schemas],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }, schemas


def page_of(name: str, item: type[Schema], **more: Any) -> type[Schema]:
    cursor = or_null(TEXT, "The `cursor` for the next page, or null on the last.")
    return Output.from_dict({"items": nested(item, many=True), "next": cursor, **more}, name=name)
