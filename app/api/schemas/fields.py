"""Input fields. Each accepts exactly what its JSON Schema says, which marshmallow's own do not."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError, fields

from app.api.callers import WHOLE_NUMBER
from app.domain.cards import read_card, read_rank
from app.service.views import Json


class Input(Schema):
    error_messages: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        "type": "Must be a JSON object.",
        "unknown": "Unknown field. See /docs for the fields of this request.",
    }


class Described(fields.Field[Any]):
    """A field that brings its own JSON Schema."""

    def __init__(self, schema: Json, description: str | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.json_schema = schema | ({"description": description} if description else {})

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return self.read(value)

    def read(self, value: Any) -> Any:
        return value


class Switch(Described):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__({"type": "boolean"}, description, **options)

    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class QuerySwitch(Switch):
    def read(self, value: Any) -> bool:
        return super().read({"true": True, "false": False}.get(value.lower()))


class Whole(Described):
    def __init__(self, least: int, most: int | None, description: str, **options: Any) -> None:
        bounds = {"minimum": least} | ({} if most is None else {"maximum": most})
        super().__init__({"type": "integer", **bounds}, description, **options)
        self.least, self.most = least, math.inf if most is None else most
        self.expected = f"from {least} " + ("up" if most is None else f"to {most}")

    def read(self, value: Any) -> int:
        is_whole = type(value) is int or (type(value) is float and value.is_integer())
        if not is_whole or not self.least <= value <= self.most:
            raise ValidationError(f"Must be a whole number {self.expected}.")
        return int(value)


class QueryWhole(Whole):
    def read(self, value: Any) -> int:
        return super().read(int(value) if WHOLE_NUMBER.fullmatch(value) else None)


class Seconds(Described):
    _NUMBER = re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__({"type": "number", "minimum": 0}, description, **options)

    def read(self, value: Any) -> float:
        if not self._NUMBER.fullmatch(value) or float(value) < 0:
            raise ValidationError("Must be a number of seconds, 0 or more.")
        return float(value)


class Choice(Described):
    def __init__(self, choices: Iterable[str], description: str | None = None, **options: Any):
        self.choices = list(choices)
        super().__init__({"type": "string", "enum": self.choices}, description, **options)

    def read(self, value: Any) -> Any:
        if value not in self.choices:
            raise ValidationError(f"Must be one of: {', '.join(self.choices)}.")
        return value


class Matching(Described):
    def __init__(self, pattern: str, expected: str, description: str | None, **options: Any):
        super().__init__({"type": "string", "pattern": f"^{pattern}$"}, description, **options)
        self.pattern, self.expected = re.compile(pattern), expected

    def read(self, value: Any) -> Any:
        if not isinstance(value, str) or not self.pattern.fullmatch(value):
            raise ValidationError(f"Must be {self.expected}.")
        return value


class Name(Matching):
    """Any script. Joiners are allowed, since emoji and Persian need them, but not on their own."""

    _BLANK = r"\t\n\r \u00a0\u1680\u2000-\u200b\u202f\u205f\u3000\ufeff"
    _CONTROL = r"\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069"
    _UNSEEN = (
        r"\u00ad\u034f\u061c\u115f\u1160\u180b-\u180f\u200c-\u200f\u2060-\u206f\u2800\u3164"
        r"\ufe00-\ufe0f\uffa0"
    )

    def __init__(self, description: str, **options: Any) -> None:
        blank, control = self._BLANK, self._CONTROL
        name = f"[^{blank}{control}{self._UNSEEN}](?:[^{control}]{{0,30}}[^{blank}{control}])?"
        expected = "1 to 32 characters, beginning with a visible one, with no control characters"
        super().__init__(f"[{blank}]*({name})[{blank}]*", expected, description, **options)

    def read(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", value) if isinstance(value, str) else value
        return self.pattern.sub(r"\1", super().read(text), count=1)


class TypedCard(Described):
    def __init__(self, description: str | None = None, **options: Any) -> None:
        pattern = "^([2-9TJQKAtjqka]|10)[CDHScdhs]$"
        super().__init__({"type": "string", "pattern": pattern}, description, **options)

    def read(self, value: Any) -> str:
        if not isinstance(value, str) or not (card := read_card(value)):
            raise ValidationError("A card is a rank (2-9, T or 10, J, Q, K, A) and a suit (CDHS).")
        return card


class TypedRank(Described):
    """Two and ten are read too, so that the rules can say why they are refused."""

    def __init__(self, description: str) -> None:
        forms = [
            {"type": "string", "pattern": "^[3-9JQKAjqka]$"},
            {"type": "integer", "minimum": 3, "maximum": 9},
        ]
        super().__init__({"anyOf": forms}, description, allow_none=True)

    def read(self, value: Any) -> str:
        if not (rank := read_rank(f"{value:g}" if type(value) is float else str(value))):
            raise ValidationError("Must be a rank (3 to 9, J, Q, K or A), or null.")
        return rank


class Many(Described):
    """A JSON array. With `unique`, items are compared as read, so `td` and `10D` are the same."""

    def __init__(
        self, item: Described, least: int, most: int, description: str, *, unique: bool = False,
        **options: Any,
    ) -> None:  # fmt: skip
        schema = {"type": "array", "items": item.json_schema, "minItems": least, "maxItems": most}
        super().__init__(schema | ({"uniqueItems": True} if unique else {}), description, **options)
        self.item, self.least, self.most, self.unique = item, least, most, unique

    def read(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list) or not self.least <= len(value) <= self.most:
            size = self.most if self.least == self.most else f"{self.least} to {self.most}"
            raise ValidationError(f"Must be a list of {size} items.")
        items: list[Any] = []
        for index, each in enumerate(value):
            try:
                item = self.item.read(each)
            except ValidationError as error:
                raise ValidationError({index: error.messages}) from None
            if self.unique and item in items:
                raise ValidationError(f"{item} is named twice.")
            items.append(item)
        return tuple(items)


class QueryMany(Many):
    """Items with commas between them."""

    def read(self, value: Any) -> tuple[Any, ...]:
        return super().read(value.split(","))
