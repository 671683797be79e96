"""Opening tables and getting a seat at one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.domain import lobby
from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.rules.options import PRESETS
from app.domain.table import Change, Secrets, Table, Terms
from app.service import ids, quotas
from app.service.games import commits
from app.service.games.access import own_seat
from app.service.idempotency import Begin, Idempotency, at_most_once
from app.service.retry import retrying
from app.store import Store, UnitOfWork
from app.store.auth import Caller
from app.store.snapshot import Snapshot


class NewTable(NamedTuple):
    terms: Terms
    seat_count: int
    computers: Sequence[str]
    secrets: Secrets


def create(store: Store, caller: Caller, new: NewTable, idempotency: Idempotency) -> Snapshot:
    def attempt(begin: Begin) -> Snapshot:
        quotas.require_room(store)
        game_id = ids.new_id()
        return _open(begin(game_id), caller, game_id, new)

    return at_most_once(store, caller, idempotency, attempt)


def find_by_code(store: Store, caller: Caller, code: str) -> Snapshot:
    game_id = store.rate_limits.look_up_code(caller.counted_as, caller.site, ids.read_code(code))
    if game_id is None:
        raise Refusal(Why.NO_SUCH_CODE)
    return commits.load(store, game_id)


def join(store: Store, caller: Caller, code: str) -> Snapshot:
    game = find_by_code(store, caller, code)
    if game.table.status == "lobby" and caller.id not in game.table.players:
        _require_unrated(game.table)
    return commits.update(store, game, lambda table, now: lobby.join(table, caller.id, now))


def quick_match(
    store: Store, caller: Caller, preset: str, seat_count: int, idempotency: Idempotency
) -> Snapshot:
    """A new table opens only while none is waiting, so simultaneous callers end up together."""

    def attempt(begin: Begin) -> Snapshot:
        if waiting := store.games.waiting_quick_table(caller.site, preset, seat_count):
            change = lobby.join(waiting.table, caller.id, waiting.now)
            return commits.commit(begin(waiting.table.id), waiting, change)
        quotas.require_room(store)
        game_id = ids.new_id()
        work = begin(game_id)
        work.games.expect_no_quick_table(caller.site, preset, seat_count)
        seconds = store.settings.quick_turn_seconds
        terms = Terms(preset, PRESETS[preset], rated=True, turn_seconds=seconds)
        return _open(work, caller, game_id, NewTable(terms, seat_count, (), ids.new_secrets()))

    return at_most_once(store, caller, idempotency, attempt)


def add_computer(
    store: Store, caller: Caller, game_id: str, level: str, idempotency: Idempotency
) -> Snapshot:
    def attempt(begin: Begin) -> Snapshot:
        game = commits.load(store, game_id)
        change = lobby.add_computer(game.table, own_seat(game.table, caller.id), level, game.now)
        return commits.commit(begin(game_id), game, change)

    return at_most_once(store, caller, idempotency, attempt)


def act(
    store: Store, caller: Caller, game: Snapshot, action: Callable[[Table, int, int], Change]
) -> Snapshot:
    """Do something from the caller's seat: `action` takes the table, that seat and the time."""

    def decide(table: Table, now: int) -> Change:
        return action(table, own_seat(table, caller.id), now)

    return commits.update(store, game, decide)


def free_seat(store: Store, caller: Caller, game: Snapshot, seat: int) -> Snapshot:
    return act(store, caller, game, lambda table, by, now: lobby.free_seat(table, by, seat, now))


def invite(store: Store, caller: Caller, game: Snapshot, guest: str) -> Snapshot:
    own_seat(game.table, caller.id)
    _require_unrated(game.table)
    if store.friends.relation(caller.id, guest) != "friend":
        raise Refusal(Why.NOT_A_FRIEND)
    return act(store, caller, game, lambda table, by, now: lobby.invite(table, by, guest, now))


def rematch(store: Store, caller: Caller, game: Snapshot) -> Snapshot:
    """The new table's id follows from the old one, so all who ask arrive at the same table."""
    old = game.table
    own_seat(old, caller.id)
    if not old.has_ended:
        raise Refusal(Why.REMATCH_TOO_EARLY)
    # Private, or a stranger could take the seat of someone who has yet to ask.
    terms = old.terms._replace(rated=False, practice=False, public=False)
    computers = [chair.computer for chair in old.chairs if chair.computer and not chair.player]

    def attempt() -> Snapshot:
        game_id = old.rematch or ids.id_after(old.id, old.secrets.salt)
        offer = store.games.load(game_id)
        # An earlier offer may have expired, or been abandoned before the deal.
        while _came_to_nothing(offer.table) if offer else game_id == old.rematch:
            game_id = ids.id_after(game_id, old.secrets.salt)
            offer = store.games.load(game_id)
        if offer:
            change = lobby.join(offer.table, caller.id, offer.now)
            return commits.commit(store.begin(), offer, change)
        new = NewTable(terms, len(old.chairs), computers, ids.new_secrets())
        quotas.require_room_or_refuse(store)
        work = store.begin()
        quotas.count_rematch_offer(work, old, caller.id)
        return _open(work, caller, game_id, new)

    def announce(table: Table, by: int, now: int) -> Change:
        return lobby.announce_rematch(table, by, new_game.table.id, now)

    new_game = retrying(attempt)
    act(store, caller, game, announce)
    return new_game


def _came_to_nothing(table: Table) -> bool:
    return table.has_ended and table.game is None


def _open(work: UnitOfWork, caller: Caller, game_id: str, new: NewTable) -> Snapshot:
    change = lobby.open_table(
        game_id,
        ids.new_code(),
        new.terms._replace(site=caller.site),
        new.secrets,
        creator=caller.id,
        seat_count=new.seat_count,
        computers=new.computers,
        now=caller.now,
    )
    return commits.commit_new(work, change)


def _require_unrated(table: Table) -> None:
    if table.terms.rated:
        raise Refusal(Why.QUICK_MATCH_ONLY)
