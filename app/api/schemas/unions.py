"""Schemas that are told apart by their `type`: moves, events and inbox items."""

from collections.abc import Mapping
from typing import NamedTuple

from marshmallow import Schema

from app.api.schemas.reply_fields import ref
from app.service.views import Json


class Union(NamedTuple):
    description: str
    members: Mapping[str, type[Schema]]  # by type
    fallback: type[Schema] | None = None  # matches types that later releases may add

    @property
    def schemas(self) -> list[type[Schema]]:
        return [*self.members.values(), *filter(None, [self.fallback])]

    @property
    def json_schema(self) -> Json:
        mapping = {kind: ref(schema.__name__)["$ref"] for kind, schema in self.members.items()}
        return {
            "description": self.description,
            "oneOf": [ref(schema.__name__) for schema in self.schemas],
            "discriminator": {"propertyName": "type", "mapping": mapping},
        }


def tag_of(kind: str, description: str) -> Json:
    """The metadata of a member's `type` field."""
    return {"type": "string", "const": kind, "description": description}
