"""The stored format: JSON arrays by position, since a finished game is kept for days.

A released format never changes. A new layout gets a new `FORMAT` and a reader for each old one.
"""

from collections.abc import Iterable
from typing import Any

import orjson

from app.domain.game import Event, Game, Seat
from app.domain.moves import Move
from app.domain.refusal import Refusal
from app.domain.rules import Rules
from app.domain.table import Chair, Receipt, Secrets, Table, Terms

FORMAT = "1"

_EVENT_FIELDS = {
    "move": ("seat", "move", "by"),
    "revealed": ("seat", "card", "fits"),
    "picked_up": ("seat", "cards"),
    "burned": ("seat", "cards"),
    "drew": ("seat", "count", "cards"),
    "skipped": ("seat", "seats"),
    "reversed": ("seat", "direction"),
    "turn": ("to_act", "deadline"),
    "went_out": ("seat", "place"),
    "ended": ("status", "result"),
    "dealt": ("seats", "stock_count"),
    "joined": ("seat", "player_id", "computer"),
    "left": ("seat", "player_id", "reason"),
    "invited": ("seat", "player_id"),
    "host_changed": ("seat", "player_id"),
    "taken_over": ("seat", "computer", "reason"),
    "reclaimed": ("seat", "player_id"),
    "rematch": ("seat", "game_id"),
}
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError)


class Unreadable(Refusal):
    """A record that this release cannot open. It is left as it is."""

    def __init__(self, stored_format: str) -> None:
        if stored_format.isdecimal() and stored_format != FORMAT:
            detail = (
                f"This record is stored in format {stored_format} by a newer release;"
                f" this server reads format {FORMAT}."
            )
        else:
            detail = "This record is damaged and cannot be read."
        super().__init__("unavailable", detail, retry_after=10)


def require_format(stored_format: str) -> None:
    if stored_format != FORMAT:
        raise Unreadable(stored_format)


def write_table(table: Table) -> bytes:
    # Each named tuple is stored as the array of its fields, so their order is part of the format.
    return orjson.dumps(table, default=tuple)


def read_table(stored_format: str, text: str) -> Table:
    require_format(stored_format)
    try:
        return _table(*orjson.loads(text))
    except _DAMAGE as error:
        raise Unreadable(stored_format) from error


def write_event(event: Event) -> bytes:
    return orjson.dumps([event["type"], *[event[name] for name in _EVENT_FIELDS[event["type"]]]])


def read_events(texts: Iterable[str], since: int) -> tuple[Event, ...]:
    events = []
    try:
        for n, (kind, *values) in enumerate(map(orjson.loads, texts), since + 1):
            events.append(
                {"n": n, "type": kind} | dict(zip(_EVENT_FIELDS[kind], values, strict=True))
            )
    except _DAMAGE as error:
        raise Unreadable(FORMAT) from error
    return tuple(events)


def _table(*stored: Any) -> Table:
    game_id, code, terms, secrets, chairs, *middle, invitations, game, began, deadline, rematch = (
        stored
    )
    preset, rules, *other_terms = terms
    deck, salt, dice = secrets
    return Table._make(
        (
            game_id,
            code,
            Terms(preset, Rules(*rules), *other_terms),
            Secrets(tuple(deck), salt, dice),
            tuple([_chair(*chair) for chair in chairs]),
            *middle,
            tuple(map(tuple, invitations)),
            game and _game(*game),
            began,
            deadline,
            rematch,
        )
    )


def _chair(player: Any, computer: Any, seq: Any, receipt: Any, *rest: Any) -> Chair:
    if receipt:
        receipt_seq, (kind, cards, *details), event = receipt
        receipt = Receipt(receipt_seq, Move(kind, tuple(cards), *details), event)
    return Chair(player, computer, seq, receipt, *rest)


def _game(*stored: Any) -> Game:
    rules, seats, stock, pile, burned, turn, direction, order, moves, positions, repeats = stored
    return Game(
        Rules(*rules),
        tuple([_seat(*seat) for seat in seats]),
        tuple(stock),
        tuple(pile),
        tuple(burned),
        turn,
        direction,
        tuple(order),
        moves,
        tuple(positions),
        repeats,
    )


def _seat(hand: Any, face_up: Any, face_down: Any, *rest: Any) -> Seat:
    return Seat(tuple(hand), tuple(map(tuple, face_up)), tuple(face_down), *rest)
