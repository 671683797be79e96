"""Looking at a game, making a move, and waiting for the next one."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

import orjson

from app.domain import turns
from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.rules.moves import Move
from app.domain.table import Change, Table
from app.service import views
from app.service.games import commits, rematches
from app.service.games.access import own_seat, require_revealed, with_events
from app.service.games.waiting import wait_for_game
from app.service.long_poll import Wait
from app.service.sites.external_ids import with_external_ids
from app.service.views import Json
from app.store import Store
from app.store.auth import Caller
from app.store.snapshot import Snapshot


class Poll(NamedTuple):
    since: int | None
    until: Literal["change", "turn"]
    wait: Wait


def view_for(store: Store, caller: Caller, snapshot: Snapshot, since: int | None = None) -> Json:
    return with_external_ids(store, caller, _view(store, caller, snapshot, since))


def view_as_json(store: Store, caller: Caller, game: Snapshot, since: int | None) -> bytes:
    """All the spectators who share a snapshot also share the work of making its view."""
    seated = caller.player if caller.player in game.names else None
    key = seated, caller.is_site_itself, since
    if key not in game.views:
        game.views[key] = orjson.dumps(view_for(store, caller, game, since))
    return game.views[key]


def views_for(store: Store, caller: Caller, games: Iterable[Snapshot]) -> list[Json]:
    return with_external_ids(store, caller, [_view(store, caller, game, None) for game in games])


def _view(store: Store, caller: Caller, snapshot: Snapshot, since: int | None) -> Json:
    table, names = snapshot.table, snapshot.names
    seat = table.seat_of(caller.player)
    if seat is not None and caller.id not in names:  # this request has just seated them
        names = names | store.players.names([caller.id])
    view = views.view(table, seat, names, () if since is None else snapshot.events_after(since))
    if table.terms.rematch_of and table.game is None:
        view["rematch_answers"] = rematches.answers(store, table)
    if table.has_ended:
        view["rematch"] = rematches.standing(store, snapshot, caller.player)
        if seat is not None and snapshot.counted is not None:
            view["you"]["rating_change"] = snapshot.counted.rating_change(seat)
    return view


def look(store: Store, caller: Caller, game: Snapshot, poll: Poll) -> Snapshot:
    since = game.version if poll.since is None else poll.since
    latest = with_events(store, caller, game, since)
    return _follow(store, caller, game, latest, poll._replace(since=since))


def make_move(
    store: Store, caller: Caller, game: Snapshot, move: Move, seq: int | None, poll: Poll
) -> Json:
    seat = own_seat(game.table, caller.player)

    def decide(table: Table, now: int) -> Change:
        seat_now = own_seat(table, caller.player)
        if seq is None and game.table.status == "playing":
            # If the clock got in first, a move without a seq must not be used for the next turn.
            turns.require_seq(table, seat_now, game.table.chairs[seat].seq)
        return turns.person_moves(table, seat_now, move, seq, now)

    latest = game if poll.since is None else with_events(store, caller, game, poll.since)
    latest = commits.update(store, latest, decide)
    receipt = latest.table.chairs[own_seat(latest.table, caller.player)].receipt
    assert receipt is not None
    since = receipt.event - 1 if poll.since is None else poll.since
    latest = with_events(store, caller, latest, since)  # for a move that is sent again
    with suppress(Refusal):  # the move is made, so whatever goes wrong only cuts the wait short
        latest = _follow(store, caller, game, latest, poll._replace(since=since))
    return view_for(store, caller, latest, since)


def replay(store: Store, caller: Caller, game: Snapshot) -> Json:
    if not game.table.has_ended:
        raise Refusal(Why.REPLAY_TOO_EARLY)
    if game.table.game is None:
        raise Refusal(Why.NEVER_DEALT)
    require_revealed(game, caller)
    whole = with_events(store, caller, game, since=0)
    return with_external_ids(store, caller, views.replay(whole.table, whole.names, whole.events))


def _follow(
    store: Store, caller: Caller, first: Snapshot, latest: Snapshot, poll: Poll
) -> Snapshot:
    """Wait as the request has asked. `first` is the game as the request found it."""

    def is_over(game: Snapshot) -> bool:
        if game.has_ended:
            return True
        if poll.until == "change":
            return game.version != poll.since
        table = game.table
        seat = table.seat_of(caller.player)
        if seat is not None and seat in table.to_act and table.chairs[seat].is_person:
            return True
        stops = _reasons_to_stop(table, caller.player)
        return bool(stops) and not stops <= _reasons_to_stop(first.table, caller.player)

    return wait_for_game(store, caller, latest, poll.wait, is_over)


def _reasons_to_stop(table: Table, player: str | None) -> set[int | str]:
    """Why a player gets no more turns: "out", or the number of the event that took the seat."""
    seat = table.seat_of(player)
    if seat is None or table.game is None:
        return set()
    reasons = ("out" if seat in table.game.order else None, table.chairs[seat].left_at)
    return {reason for reason in reasons if reason}
