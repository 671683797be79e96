"""The seven kinds of move."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from .cards import Card, Cards

MoveType = Literal["swap", "stack", "ready", "play", "chance", "pickup", "flip"]


class Move(NamedTuple):
    type: MoveType
    cards: Cards = ()
    hand: Card = ""
    face_up: Card = ""
    position: int = 0

    def as_dict(self) -> dict[str, Any]:
        """The move as the API's JSON."""
        match self.type:
            case "play":
                return {"type": "play", "cards": list(self.cards)}
            case "swap" | "stack":
                return {"type": self.type, "hand": self.hand, "face_up": self.face_up}
            case "pickup" if self.face_up:
                return {"type": "pickup", "face_up": self.face_up}
            case "flip":
                return {"type": "flip", "position": self.position}
            case _:
                return {"type": self.type}

    @classmethod
    def from_dict(cls, posted: Mapping[str, Any]) -> "Move":
        return cls(
            posted["type"],
            tuple(posted.get("cards", ())),
            posted.get("hand", ""),
            posted.get("face_up", ""),
            posted.get("position", 0),
        )

    def same_as(self, other: "Move") -> bool:
        """Whether the two moves are equal, ignoring the order of their cards."""
        return set(self.cards) == set(other.cards) and self._replace(cards=other.cards) == other


READY = Move("ready")
CHANCE = Move("chance")
PICKUP = Move("pickup")
