"""Who may see a game, and who has a seat in it."""

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.table import Table
from app.service.tournaments import access as tournament_access
from app.service.views import timestamp
from app.store import Store
from app.store.auth import Caller
from app.store.snapshot import Snapshot

_MOST_MOVES = 5  # from one quick-match table to another, that an old id is followed through


def visible(store: Store, snapshot: Snapshot | None, caller: Caller) -> Snapshot:
    """The game, if the caller may see it. A private one is refused as if it did not exist."""
    if snapshot and (caller.player in snapshot.names or _may_see(store, snapshot.table, caller)):
        return snapshot
    raise Refusal(Why.NO_SUCH_GAME if caller.player or caller.site else Why.GAME_NEEDS_TOKEN)


def visible_or_moved(
    store: Store, game_id: str, found: Snapshot | None, caller: Caller
) -> Snapshot:
    """Like `visible`. If quick match has moved the caller from this table, it is their new one."""
    for _ in range(_MOST_MOVES):
        try:
            return visible(store, found, caller)
        except Refusal:
            if not (moved_to := store.quick.moved_to(game_id, caller.player or "")):
                raise
            game_id, found = moved_to, store.games.load(moved_to)
    return visible(store, found, caller)


def own_seat(table: Table, player: str | None) -> int:
    if (seat := table.seat_of(player)) is not None:
        return seat
    has_spectators = table.terms.public or table.tournament_id
    raise Refusal(Why.NOT_SEATED if has_spectators else Why.NO_SUCH_GAME)


def with_events(store: Store, caller: Caller, snapshot: Snapshot, since: int) -> Snapshot:
    """The game with at least the events after `since`. It is read again if any are missing."""
    if since < snapshot.since:
        snapshot = visible(store, store.games.load(snapshot.id, since), caller)
    if since > snapshot.version:
        raise Refusal(Why.GAME_CURSOR_AHEAD, version=snapshot.version, since=since)
    return snapshot


def require_revealed(game: Snapshot, caller: Caller) -> None:
    """A site can keep a deal secret after the game, while other users are still playing it."""
    reveal_at = game.table.terms.reveal_at
    if reveal_at is not None and game.now < reveal_at and not caller.is_site_itself:
        raise Refusal(Why.NOT_REVEALED_YET, reveal_at=timestamp(reveal_at))


def _may_see(store: Store, table: Table, caller: Caller) -> bool:
    """A site's key may watch all its games, but when it acts as a player it sees only theirs."""
    if table.terms.site != caller.site:
        return False
    if caller.is_site_itself or table.terms.public or table.seat_of(caller.player) is not None:
        return True
    read = store.tournaments.load(table.tournament_id) if table.tournament_id else None
    return read is not None and tournament_access.may_see(store, caller, read.tournament)
