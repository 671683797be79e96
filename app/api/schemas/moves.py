"""Moves as they may be typed, and as the server writes them."""

from typing import Any, ClassVar

from marshmallow import ValidationError

from app.api.schemas.fields import Described, Input, Many, TypedCard, Whole
from app.api.schemas.shapes import (
    CARD,
    COUNT,
    POSITION,
    Output,
    always,
    array,
    sometimes,
    union,
    variant,
)
from app.domain.cards import DECK
from app.service.views import Json

_KINDS = {
    "swap": ("Set-up: exchange a hand card with a face-up card.", ("hand", "face_up")),
    "stack": ("Set-up: lay a hand card on a face-up card of its rank.", ("hand", "face_up")),
    "ready": ("Set-up: finish. This is final.", ()),
    "play": ("Play one or more cards of one rank.", ("cards",)),
    "chance": ("Nothing fits: try the top card of the stock.", ()),
    "pickup": ("Take the pile into your hand.", ()),
    "flip": ("Turn over a face-down card.", ("position",)),
}
_TYPED: dict[str, Described] = {
    "hand": TypedCard("A card in your hand.", required=True),
    "face_up": TypedCard("One of your face-up cards.", required=True),
    "cards": Many(TypedCard(), 1, len(DECK), "Any case, `10` for `T`.", unique=True, required=True),
    "position": Whole(0, 2, "Which face-down card.", required=True),
    "seq": Whole(0, None, "Your `seq` from the view. It makes a retry safe.", allow_none=True),
}
_WRITTEN = {
    "hand": always(CARD),
    "face_up": always(CARD),
    "cards": always(array(CARD)),
    "position": always(POSITION),
    "seq": sometimes(COUNT, "Present in `legal_moves`."),
}


def _variants(base: Any, suffix: str, known: dict[str, Described]) -> dict[str, Any]:
    return {
        kind: variant(
            *(base, kind.title() + suffix, kind, description),
            {name: known[name] for name in (*names, "seq")},
        )
        for kind, (description, names) in _KINDS.items()
    }


_INPUTS = _variants(Input, "MoveInput", _TYPED)
_READERS = {kind: schema() for kind, schema in _INPUTS.items()}

UNIONS = {
    "MoveInput": union("A move to make. Any entry of `legal_moves` will do.", _INPUTS),
    "Move": union("A move, in canonical form.", _variants(Output, "Move", _WRITTEN)),
}


class MoveInput(Input):
    """Hands the body to the schema for its type."""

    example: ClassVar[Json] = {"type": "play", "cards": ["JC", "JS"], "seq": 7}

    def load(self, data: Any, **options: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError({"_schema": [self.error_messages["type"]]})
        if not isinstance(data.get("type"), str) or data["type"] not in _READERS:
            raise ValidationError({"type": [f"Must be one of: {', '.join(_READERS)}."]})
        move = _READERS[data["type"]].load(data)
        if "hand" in move and move["hand"] == move["face_up"]:
            raise ValidationError({"face_up": [f"{move['hand']} is named twice."]})
        return move
