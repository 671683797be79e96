"""Parses and validates moves and rules for the library and the arena, which have no API schemas."""

from collections.abc import Mapping
from typing import Any

from .cards import Card, read_card, read_rank
from .effects import choose_rules
from .errors import IllegalMove, InvalidInput, Malformed
from .moves import Move
from .options import PRESETS, SWITCHES, Rules

_FIELDS: dict[str, dict[str, type]] = {
    "play": {"cards": list},
    "swap": {"hand": str, "face_up": str},
    "stack": {"hand": str, "face_up": str},
    "flip": {"position": int},
    "ready": {},
    "chance": {},
    "pickup": {},
}


def read_move(given: Any) -> Move:
    """Parse a move from a dict, or raise `IllegalMove`. Extra keys, such as `seq`, are ignored."""
    if (
        not isinstance(given, dict)
        or (kind := str(given.get("type")).strip().lower()) not in _FIELDS
    ):
        raise IllegalMove(Malformed.NOT_A_MOVE, types=list(_FIELDS))
    fields = {"face_up": str} if kind == "pickup" and given.get("face_up") else _FIELDS[kind]
    read: dict[str, Any] = {}
    for field, expected in fields.items():
        value = list(given[field]) if type(given.get(field)) is tuple else given.get(field)
        if type(value) is not expected or value == []:
            raise IllegalMove(Malformed.MOVE_LACKS_FIELD, field=field, type=expected.__name__)
        read[field] = value if isinstance(value, int) else _cards(value)
    return Move(kind, **read)  # type: ignore[arg-type]


def read_rules(preset: str, changes: Mapping[str, Any]) -> Rules:
    """The rules of a preset with some options changed. Raises `ValueError` if any is invalid."""
    if (name := preset.strip().lower()) not in PRESETS:
        raise ValueError(f"No preset is called {preset!r}: use {', '.join(PRESETS)}.")
    try:
        return choose_rules(name, {option: _value(option, to) for option, to in changes.items()})
    except InvalidInput as clash:
        raise ValueError(clash.detail) from None


def _cards(value: Any) -> Any:
    return _card(value) if isinstance(value, str) else tuple(map(_card, value))


def _card(typed: object) -> Card:
    return read_card(str(typed).strip()) or str(typed)


def _value(option: str, value: Any) -> bool | str | None:
    if option not in Rules._fields:
        raise ValueError(f"No rule is called {option!r}: use {', '.join(Rules._fields)}.")
    if option in SWITCHES:
        if not isinstance(value, bool):
            raise ValueError(f"{option} is True or False, not {value!r}.")
        return value
    if value is not None and read_rank(str(value)) is None:
        raise ValueError(f"{option} is a rank or None, not {value!r}.")
    return read_rank(str(value))
