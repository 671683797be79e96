"""Who may see a game, and who has a seat in it."""

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.table import Table
from app.store import Store
from app.store.auth import Caller
from app.store.snapshot import Snapshot


def visible(snapshot: Snapshot | None, player: str | None) -> Snapshot:
    """For a game that was just read. A private one is refused as if it did not exist."""
    if snapshot and (player in snapshot.names or snapshot.table.is_visible_to(player)):
        return snapshot
    raise _hidden_from(player)


def own_seat(table: Table, player: str | None) -> int:
    if (seat := table.seat_of(player)) is not None:
        return seat
    raise Refusal(Why.NOT_SEATED) if table.terms.public else _hidden_from(player)


def with_events(store: Store, caller: Caller, snapshot: Snapshot, since: int) -> Snapshot:
    """The game with at least the events after `since`. It is read again if any are missing."""
    if since < snapshot.since:
        snapshot = visible(store.games.load(snapshot.table.id, since), caller.player)
    if since > snapshot.version:
        raise Refusal(Why.GAME_CURSOR_AHEAD, version=snapshot.version, since=since)
    return snapshot


def _hidden_from(player: str | None) -> Refusal:
    return Refusal(Why.GAME_NEEDS_TOKEN if player is None else Why.NO_SUCH_GAME)
