"""Looking at a game, making a move, and waiting for the next one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from app.domain import turns
from app.domain.moves import Move
from app.domain.refusal import Refusal
from app.domain.table import Change, Table
from app.service import commits, views
from app.service.palace import Palace
from app.service.views import Json
from app.service.waiting import Parking, Patience
from app.store import gate, keys
from app.store.games import Snapshot
from app.store.gate import Caller


class Poll(NamedTuple):
    since: int | None
    until: Literal["change", "turn"]
    patience: Patience


def named_game(caller: Caller) -> Snapshot:
    """The game that the request names, if the caller may see it."""
    if caller.game and caller.game.table.is_visible_to(caller.player):
        return caller.game
    raise _hidden_from(caller.player)


def own_seat(table: Table, player: str | None) -> int:
    if (seat := table.seat_of(player)) is not None:
        return seat
    if table.terms.public:
        raise Refusal("forbidden", "You are watching this game and have no seat in it.")
    raise _hidden_from(player)


def view_for(caller: Caller, snapshot: Snapshot, since: int | None = None) -> Json:
    names = snapshot.names
    if caller.player and caller.player not in names:  # only just seated
        names = names | {caller.player: caller.name}
    events = [] if since is None else [each for each in snapshot.events if each["n"] > since]
    return views.view(snapshot.table, snapshot.table.seat_of(caller.player), names, events)


def look(palace: Palace, caller: Caller, poll: Poll) -> Snapshot:
    first = named_game(caller)
    _check_cursor(first, poll.since)
    since = first.version if poll.since is None else poll.since
    latest = first
    for snapshot in _follow(palace, caller, first, poll, since):
        latest = snapshot
    return latest


def make_move(palace: Palace, caller: Caller, move: Move, seq: int | None, poll: Poll) -> Json:
    first = named_game(caller)
    seat = own_seat(first.table, caller.player)
    _check_cursor(first, poll.since)

    def decide(table: Table, now: int) -> Change:
        seat_now = own_seat(table, caller.player)
        if seq is None and first.table.status == "playing":
            # Without a seq, a move that lost a race must not slip into the seat's next turn.
            turns.require_seq(table, seat_now, first.table.chairs[seat].seq)
        return turns.person_moves(table, seat_now, move, seq, now)

    latest = commits.update(palace, first, decide)
    receipt = latest.table.chairs[own_seat(latest.table, caller.player)].receipt
    assert receipt is not None
    since = receipt.event - 1 if poll.since is None else poll.since
    if since < latest.version - len(latest.events):  # a move sent again
        latest = commits.load(palace, latest.table.id, since)
    with suppress(Refusal):  # the move is made, so whatever goes wrong only cuts the wait short
        for snapshot in _follow(palace, caller, latest, poll, since):
            latest = snapshot
    return view_for(caller, latest, since)


def replay(palace: Palace, caller: Caller) -> Json:
    table = named_game(caller).table
    views.require_replay(table)
    whole = commits.load(palace, table.id, since=0)
    return views.replay(whole.table, whole.names, list(whole.events))


def _follow(
    palace: Palace, caller: Caller, snapshot: Snapshot, poll: Poll, since: int
) -> Iterator[Snapshot]:
    """Each newer state of the game, with its events added, until the wait is over."""
    if not poll.patience.seconds:
        return
    first, game_id = named_game(caller), snapshot.table.id
    earlier_setbacks = _setbacks(first.table, caller.player)

    def is_over(table: Table) -> bool:
        if table.has_ended:
            return True
        if poll.until == "change":
            return table.version > since
        seat = table.seat_of(caller.player)
        if seat is not None and seat in table.to_act and table.chairs[seat].is_person:
            return True
        return not _setbacks(table, caller.player) <= earlier_setbacks

    if is_over(snapshot.table):
        return
    with Parking(palace, caller, keys.game(game_id), poll.patience) as parking:
        while not is_over(snapshot.table):
            version = snapshot.version
            first.fold()
            snapshot.fold()
            if not parking.wait_for_news(version, snapshot.read_at):
                return
            # Through the gate again: the token may be revoked, or the seat freed.
            newer = named_game(gate.admit(palace.db, caller, game_id, version, count=False))
            _check_cursor(newer, version)
            newer.events = snapshot.events + newer.events
            yield (snapshot := newer)


def _setbacks(table: Table, player: str | None) -> set[int | str]:
    """The ways in which a player has stopped getting turns: out, or a particular takeover."""
    seat = table.seat_of(player)
    if seat is None or table.game is None:
        return set()
    reasons = ("out" if seat in table.game.order else None, table.chairs[seat].left_at)
    return {reason for reason in reasons if reason}


def _hidden_from(player: str | None) -> Refusal:
    if player is None:
        return Refusal("unauthorized", "Without a token you can only watch public games.")
    return commits.no_such_game()


def _check_cursor(snapshot: Snapshot, since: int | None) -> None:
    if since is not None and since > snapshot.version:
        raise Refusal(
            "cursor_ahead", f"This game is at version {snapshot.version}, so not past {since}."
        )
