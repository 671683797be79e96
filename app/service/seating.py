"""Opening tables and getting a seat at one."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple

from app.domain import lobby
from app.domain.refusal import Refusal
from app.domain.rules import PRESETS
from app.domain.table import Change, Secrets, Table, Terms
from app.service import chance, commits, views
from app.service.idempotency import Begin, Once, at_most_once
from app.service.palace import Palace, retrying
from app.service.playing import named_game, own_seat, view_for
from app.service.views import Json
from app.store import friends, games, gate, keys
from app.store.games import Snapshot
from app.store.gate import Caller
from app.store.paging import PageRequest, page
from app.store.transaction import Conflict, Transaction


class Order(NamedTuple):
    """The table that someone asks for."""

    terms: Terms
    seat_count: int
    computers: Sequence[str]
    secrets: Secrets


def create(palace: Palace, caller: Caller, order: Order, once: Once) -> Json:
    def attempt(begin: Begin) -> Snapshot:
        game_id = chance.new_id()
        return _open(palace, caller, game_id, order, begin(game_id))

    return view_for(caller, at_most_once(palace, caller.id, once, attempt))


def preview(palace: Palace, caller: Caller, code: str) -> Json:
    snapshot = _by_code(palace, caller, code)
    return views.preview(snapshot.table, snapshot.names)


def join(palace: Palace, caller: Caller, code: str) -> Json:
    snapshot = _by_code(palace, caller, code)
    if snapshot.table.status == "lobby" and caller.id not in snapshot.table.players:
        _require_unrated(snapshot.table)
    joined = commits.update(palace, snapshot, lambda table, now: lobby.join(table, caller.id, now))
    return view_for(caller, joined)


def quick_match(palace: Palace, caller: Caller, preset: str, seat_count: int, once: Once) -> Json:
    """A new table opens only while none is waiting, so simultaneous callers end up together."""
    waiting = keys.quick_table(preset, seat_count)

    def attempt(begin: Begin) -> Snapshot:
        members, _ = page(palace.db, [waiting], PageRequest(limit=1))
        for snapshot in games.load_listed(palace.db, members):
            if snapshot.table.status != "lobby":
                raise Conflict
            change = lobby.join(snapshot.table, caller.id, snapshot.now)
            return commits.commit(palace, snapshot, change, begin(snapshot.table.id))
        game_id = chance.new_id()
        transaction = begin(game_id)
        transaction.expect(len(members), "ZCARD", waiting)
        transaction.relist({(waiting, unreadable): 0 for unreadable in members}, {})
        seconds = palace.settings.quick_turn_seconds
        terms = Terms(preset, PRESETS[preset], rated=True, turn_seconds=seconds)
        order = Order(terms, seat_count, (), chance.new_secrets())
        return _open(palace, caller, game_id, order, transaction)

    return view_for(caller, at_most_once(palace, caller.id, once, attempt))


def add_computer(palace: Palace, caller: Caller, level: str, once: Once) -> Json:
    game_id = named_game(caller).table.id

    def attempt(begin: Begin) -> Snapshot:
        snapshot = commits.load(palace, game_id)
        seat = own_seat(snapshot.table, caller.player)
        change = lobby.add_computer(snapshot.table, seat, level, snapshot.now)
        return commits.commit(palace, snapshot, change, begin(game_id))

    return view_for(caller, at_most_once(palace, caller.id, once, attempt))


def act(palace: Palace, caller: Caller, action: Callable[[Table, int, int], Change]) -> Json:
    """Do something from the caller's seat: `action` takes the table, that seat and the time."""

    def decide(table: Table, now: int) -> Change:
        return action(table, own_seat(table, caller.player), now)

    return view_for(caller, commits.update(palace, named_game(caller), decide))


def invite(palace: Palace, caller: Caller, guest: str) -> Json:
    own_seat(named_game(caller).table, caller.player)
    _require_unrated(named_game(caller).table)
    if friends.relation(palace.db, caller.id, guest) != "friend":
        raise Refusal("forbidden", "You can only invite a friend. Share the table's code instead.")
    return act(palace, caller, lambda table, seat, now: lobby.invite(table, seat, guest, now))


def rematch(palace: Palace, caller: Caller) -> Json:
    """The new table's id follows from the old one, so all who ask arrive at the same table."""
    old = named_game(caller).table
    own_seat(old, caller.player)
    if not old.has_ended:
        raise Refusal("not_over", "A rematch is for when the game has ended.")
    # Private, or a stranger could take the seat of someone who has yet to ask.
    terms = old.terms._replace(rated=False, practice=False, public=False)
    computers = [chair.computer for chair in old.chairs if chair.computer and not chair.player]

    def attempt() -> Snapshot:
        game_id = old.rematch or chance.id_after(old.id, old.secrets.salt)
        snapshot = games.load(palace.db, game_id)
        # An earlier offer may have expired, or been abandoned before the deal.
        while _came_to_nothing(snapshot.table) if snapshot else game_id == old.rematch:
            game_id = chance.id_after(game_id, old.secrets.salt)
            snapshot = games.load(palace.db, game_id)
        if snapshot:
            change = lobby.join(snapshot.table, caller.id, snapshot.now)
            return commits.commit(palace, snapshot, change)
        order = Order(terms, len(old.chairs), computers, chance.new_secrets())
        return _open(palace, caller, game_id, order, Transaction(palace.db))

    new = retrying(attempt)
    act(palace, caller, lambda table, by, now: lobby.announce_rematch(table, by, new.table.id, now))
    return view_for(caller, new)


def _came_to_nothing(table: Table) -> bool:
    return table.has_ended and table.game is None


def _open(
    palace: Palace, caller: Caller, game_id: str, order: Order, transaction: Transaction
) -> Snapshot:
    change = lobby.open_table(
        *(game_id, chance.new_code(), order.terms, order.secrets),
        creator=caller.id,
        seat_count=order.seat_count,
        computers=order.computers,
        now=caller.now,
    )
    unborn = Snapshot(change.table._replace(version=0), {}, (), False, caller.now, monotonic())
    return commits.commit(palace, unborn, change, transaction)


def _require_unrated(table: Table) -> None:
    if table.terms.rated:
        raise Refusal("forbidden", "A rated table is filled by quick match alone.")


def _by_code(palace: Palace, caller: Caller, code: str) -> Snapshot:
    game_id = gate.look_up_code(palace.db, caller.address, chance.read_code(code))
    if game_id is None:
        raise Refusal("not_found", "No table has this code. A code is six letters and digits.")
    return commits.load(palace, game_id)
