"""Moves as action numbers."""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, SupportsInt

from ..cards import ALL_CARDS, DECK, Cards, rank_of
from ..options import HAND_SIZE, POSITIONS, Rules
from ..views import Json

Action = tuple[Any, ...]


def _plays(deck: Cards) -> list[Action]:
    return [
        ("play", rank, count, positions)
        for rank, copies in Counter(map(rank_of, deck)).items()
        for count in range(copies + 1)
        for positions in range(2**POSITIONS)
    ]


ACTIONS: list[Action] = [
    ("ready",),
    ("chance",),
    *(("pickup", position) for position in (None, *range(POSITIONS))),
    *(("flip", position) for position in range(POSITIONS)),
    *(
        (kind, card, at)
        for kind in ("swap", "stack")
        for card in range(HAND_SIZE)
        for at in range(POSITIONS)
    ),
    *_plays(DECK),
]
"""What each action number means at an ordinary table.

A play is ("play", rank, number of cards from the hand, bit mask of the face-up positions). A swap
or a stack is (type, index in the hand, face-up position).
"""

EXTRA_CARD_ACTIONS: list[Action] = list(dict.fromkeys(ACTIONS + _plays(ALL_CARDS)))
"""The same at a table with jokers or two decks. It begins with `ACTIONS`."""

_NUMBER_OF = {action: number for number, action in enumerate(EXTRA_CARD_ACTIONS)}


def actions_for(rules: Rules) -> list[Action]:
    return EXTRA_CARD_ACTIONS if rules.has_extra_cards else ACTIONS


def decode(action: SupportsInt | None, view: Mapping[str, Any]) -> Json:
    """The move for an action, ready to post. Raises `ValueError` if the mask forbids it."""
    moves = moves_by_action(view)
    if action is None or int(action) not in moves:
        raise ValueError(f"The action mask does not allow {action}. It allows {sorted(moves)}.")
    return deepcopy(moves[int(action)])


def moves_by_action(view: Mapping[str, Any]) -> dict[int, Json]:
    if view["you"] is None:
        raise ValueError("This is a spectator's view. Use the view of a seat.")
    hand, face_up = view["you"]["hand"], view["seats"][view["you"]["seat"]]["face_up"]
    position_of = {card: at for at, cards in enumerate(face_up) for card in cards}

    def action(move: Json) -> Action:
        match move["type"]:
            case "play":
                positions = {position_of[card] for card in move["cards"] if card in position_of}
                from_hand = sum(card in hand for card in move["cards"])
                return (
                    "play",
                    rank_of(move["cards"][0]),
                    from_hand,
                    sum(1 << at for at in positions),
                )
            case "swap" | "stack":
                return move["type"], hand.index(move["hand"]), position_of[move["face_up"]]
            case "pickup":
                return "pickup", position_of.get(move.get("face_up"))
            case "flip":
                return "flip", move["position"]
        return (move["type"],)

    return {_NUMBER_OF[action(move)]: move for move in view["you"]["legal_moves"]}
