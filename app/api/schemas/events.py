"""A game's events, and the items of an inbox."""

from typing import Any

from marshmallow import fields

from app.api.schemas.shapes import (
    BOOLEAN,
    CARD,
    COUNT,
    DIRECTION,
    ID,
    SEAT,
    TEXT,
    TIME,
    Output,
    always,
    array,
    fallback,
    nested,
    one_of,
    open_set,
    or_null,
    ref,
    sometimes,
    union,
    variant,
)
from app.domain.table import LEVELS

LEVEL = open_set(LEVELS)
CARDS = array(CARD)


class Result(Output):
    winner = always(SEAT)
    loser = always(SEAT)
    order = always(array(SEAT), "All seats, from the winner to the loser.")


class DealtSeat(Output):
    seat = always(SEAT)
    player_id = or_null(ID)
    computer = or_null(LEVEL)
    face_up = always(array(CARDS))
    hand = sometimes(CARDS, "In a replay only.")
    face_down = sometimes(CARDS, "In a replay only: the cards, by position.")


def _open_union(name: str, description: str, kinds: dict[str, tuple[str, dict[str, Any]]]) -> Any:
    numbered = {"n": always(COUNT, "Counts from 1, with no gaps.")}
    members = {
        kind: variant(Output, kind.title().replace("_", "") + name, kind, meaning, numbered | own)
        for kind, (meaning, own) in kinds.items()
    }
    return union(description, members, fallback(f"Unknown{name}", kinds, numbered))


def _of_seat(meaning: str, **own: fields.Field[Any]) -> tuple[str, dict[str, Any]]:
    return meaning, {"seat": always(SEAT), **own}


_EVENTS: dict[str, tuple[str, dict[str, Any]]] = {
    "move": _of_seat(
        "A move. What it caused follows.",
        move=always(ref("Move")),
        by=always(one_of("person", "clock", "computer")),
    ),
    "revealed": _of_seat(
        "The card of a chance or a flip.", card=always(CARD), fits=always(BOOLEAN)
    ),
    "picked_up": _of_seat("The pile went into this seat's hand.", cards=always(CARDS)),
    "burned": _of_seat("The pile left the game.", cards=always(CARDS)),
    "drew": _of_seat(
        "Cards went from the stock to this seat's hand.",
        count=always(COUNT),
        cards=sometimes(CARDS, "For the drawing seat, and in a replay."),
    ),
    "skipped": _of_seat("This seat made others miss their turn.", seats=always(array(SEAT))),
    "reversed": _of_seat("This seat turned play round.", direction=always(DIRECTION)),
    "turn": ("Who moves next.", {"to_act": always(array(SEAT)), "deadline": or_null(TIME)}),
    "went_out": _of_seat("This seat has no cards left.", place=always(COUNT)),
    "ended": (
        "The game is over.",
        {
            "status": always(one_of("finished", "interrupted", "abandoned")),
            "result": nested(Result, allow_none=True),
        },
    ),
    "dealt": (
        "The final seating and the cards.",
        {
            "seats": nested(DealtSeat, many=True),
            "stock_count": always(COUNT),
            "hand": sometimes(CARDS | {"type": ["array", "null"]}, "Yours. Null for a spectator."),
        },
    ),
    "joined": _of_seat("A seat was taken.", player_id=or_null(ID), computer=or_null(LEVEL)),
    "left": _of_seat(
        "A seat was freed before the deal.",
        player_id=or_null(ID),
        reason=always(open_set(("left", "removed"))),
    ),
    "invited": _of_seat("This seat invited a friend.", player_id=always(ID)),
    "host_changed": _of_seat("This seat is now the host.", player_id=always(ID)),
    "taken_over": _of_seat(
        "A computer now plays this seat.",
        computer=always(LEVEL),
        reason=always(open_set(("left", "clock"))),
    ),
    "reclaimed": _of_seat("The person is back.", player_id=always(ID)),
    "rematch": _of_seat("This seat opened a rematch.", game_id=always(ID, "The new game.")),
}

_GAME = {"game_id": always(ID)}
_ITEMS: dict[str, tuple[str, dict[str, Any]]] = {
    "your_turn": ("You may move in this game.", _GAME),
    "taken_over": ("A computer has taken your seat.", _GAME),
    "game_over": ("A game of yours has ended.", _GAME),
    "invited": (
        "A friend invites you. Join with the code.",
        _GAME | {"player_id": always(ID), "code": always(TEXT)},
    ),
    "rematch": (
        "Someone wants a rematch. Accept by asking for one too, on `game_id`.",
        _GAME | {"player_id": always(ID), "rematch_id": always(ID, "The new game.")},
    ),
    "removed": ("The host has freed your seat at a waiting table.", _GAME),
    "friend_added": ("Someone you added has added you too.", {"player_id": always(ID)}),
    "friend_request": ("Someone has added you. Add them to be friends.", {"player_id": always(ID)}),
}

UNIONS = {
    "Event": _open_union("Event", "What happened in a game. The types are an open set.", _EVENTS),
    "InboxItem": _open_union("Item", "News for a player. The types are an open set.", _ITEMS),
}
