"""What a move can cause. Storage and the API's schemas are made from these classes.

An event's docstring is its description in the API.
"""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, ClassVar, Self

from .cards import Card, Cards
from .moves import Move


class Hidden(Enum):
    """Stands in for cards that a seat was not shown. Such a field is left out of the JSON."""

    HIDDEN = "hidden"


HIDDEN = Hidden.HIDDEN


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]

    def seen_by(self, seat: int | None) -> Self:
        """The event as this seat, or a spectator (`None`), witnessed it.

        Every subclass must override this, so that a new event cannot leak cards by default.
        """
        raise NotImplementedError(f"Nothing says who may see a {self.type} event.")

    def as_dict(self) -> dict[str, Any]:
        return {"type": self.type, **_as_json(self)}


@dataclass(frozen=True)
class OpenEvent(Event):
    """Everyone sees all of it."""

    def seen_by(self, seat: int | None) -> Self:
        return self


@dataclass(frozen=True)
class Revealed(OpenEvent):
    """The card of a chance or a flip."""

    type = "revealed"
    seat: int
    card: Card
    fits: bool


@dataclass(frozen=True)
class PickedUp(OpenEvent):
    """The pile went into this seat's hand."""

    type = "picked_up"
    seat: int
    cards: Cards


@dataclass(frozen=True)
class Burned(OpenEvent):
    """These cards left the game: the pile, or only the jokers that force a pick-up."""

    type = "burned"
    seat: int
    cards: Cards


@dataclass(frozen=True)
class Drew(Event):
    """Cards went from the stock to this seat's hand. Only that seat, or a replay, has `cards`."""

    type = "drew"
    seat: int
    count: int
    cards: Cards | Hidden = HIDDEN

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, cards=HIDDEN)


@dataclass(frozen=True)
class Skipped(OpenEvent):
    """This seat made others miss their turn."""

    type = "skipped"
    seat: int
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Reversed(OpenEvent):
    """This seat turned play round."""

    type = "reversed"
    seat: int
    direction: int


@dataclass(frozen=True)
class WentOut(OpenEvent):
    """This seat has no cards left."""

    type = "went_out"
    seat: int
    place: int


CARD_EVENTS = (Revealed, PickedUp, Burned, Drew, Skipped, Reversed, WentOut)


def _as_json(value: Any) -> Any:
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, Move):
        return value.as_dict()
    if isinstance(value, tuple):
        return [_as_json(each) for each in value]
    return {name: _as_json(each) for name, each in vars(value).items() if each is not HIDDEN}
