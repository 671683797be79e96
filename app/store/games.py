"""Reading and writing games, and keeping the lists that they appear in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

from app.domain.game import Event
from app.domain.table import Change, Table
from app.store import codec, keys
from app.store.database import Database, Script
from app.store.transaction import Listings, Transaction

_LOAD = Script("load")
_CREATED_DIGITS = 12


@dataclass(slots=True)
class Snapshot:
    """A game as it stood at one moment."""

    _table: Table | str
    names: dict[str, str]
    events: tuple[Event, ...]  # the last ones, up to the table's version
    recorded: bool  # whether its result has been counted
    now: int  # Redis's clock
    read_at: float  # this process's monotonic clock, just before the read

    @property
    def table(self) -> Table:
        if isinstance(self._table, str):
            self._table = codec.read_table(codec.FORMAT, self._table)
        return self._table

    @property
    def version(self) -> int:
        return self.table.version

    def fold(self) -> None:
        """Keep the table as text until it is next needed: a tenth of the size, for a long wait."""
        if not isinstance(self._table, str):
            self._table = codec.write_table(self._table).decode()

    def after(self, change: Change) -> "Snapshot":
        events = self.events + change.events
        return Snapshot(change.table, self.names, events, self.recorded, self.now, self.read_at)


def load(db: Database, game_id: str, since: int | None = None) -> Snapshot | None:
    read_at = monotonic()
    now, (stored,) = db.run(_LOAD, -1 if since is None else since, game_id)
    return snapshot_of(stored, since, now, read_at)


def load_listed(db: Database, members: Sequence[str]) -> list[Snapshot]:
    """The games of a list. One that is gone or unreadable does not spoil the others."""
    read_at = monotonic()
    now, replies = db.run(_LOAD, -1, *(member[_CREATED_DIGITS:] for member in members))
    snapshots = []
    for stored in replies:
        with suppress(codec.Unreadable):
            snapshots.append(snapshot_of(stored, None, now, read_at))
    return [snapshot for snapshot in snapshots if snapshot]


def snapshot_of(stored: Any, since: int | None, now: int, read_at: float) -> Snapshot | None:
    """From the reply of `load_game` in `lua/shared.lua`."""
    if not stored:
        return None
    stored_format, state, recorded, names, events = stored
    return Snapshot(
        codec.read_table(stored_format, state),
        {player: name for player, name in zip(names[::2], names[1::2], strict=True) if name},
        codec.read_events(events, since or 0),
        bool(recorded),
        now,
        read_at,
    )


def expect_unchanged(transaction: Transaction, table: Table) -> None:
    transaction.expect(table.version, "HGET", keys.game(table.id), "version")


def save(transaction: Transaction, before: Table | None, change: Change) -> None:
    """Store a change, provided that the game is still as it was before, and announce it."""
    table = change.table
    key = keys.game(table.id)
    if before is None:
        transaction.expect(0, "EXISTS", key, keys.code(table.code))
        transaction.do("SET", keys.code(table.code), table.id)
    else:
        expect_unchanged(transaction, before)
    transaction.do(
        *("HSET", key, "format", codec.FORMAT, "version", table.version),
        *("players", " ".join(table.players), "state", codec.write_table(table)),
    )
    transaction.do("RPUSH", keys.events(table.id), *map(codec.write_event, change.events))
    if before is None or not before.status == table.status == "playing":
        transaction.relist(_listings(before) if before else {}, _listings(table))
    transaction.do("PUBLISH", key, table.version)


def mark_recorded(transaction: Transaction, table: Table) -> None:
    """Only one transaction can do this, so a result is counted once."""
    expect_unchanged(transaction, table)
    transaction.expect("", "HGET", keys.game(table.id), "recorded")
    transaction.do("HSET", keys.game(table.id), "recorded", 1)


def remove(transaction: Transaction, table: Table) -> None:
    expect_unchanged(transaction, table)
    transaction.do("DEL", keys.game(table.id), keys.events(table.id), keys.code(table.code))
    transaction.do("ZREM", keys.DUE, table.id)
    transaction.relist(_listings(table), {})
    transaction.do("PUBLISH", keys.game(table.id), table.version + 1)


def _listings(table: Table) -> Listings:
    lists = [keys.games_of(player, table.status) for player in table.players]
    lists += [keys.invitations(guest) for guest, _ in table.invitations]
    if not table.has_ended:
        lists += [keys.open_games(player) for player in table.players]
    if table.terms.public:
        lists.append(keys.public_games(table.status))
    if table.terms.rated and table.status == "lobby":
        lists.append(keys.quick_table(table.terms.preset, len(table.chairs)))
    # Members sort by age, so one serves as a cursor even after its game has left the list.
    member = f"{table.created_at:0{_CREATED_DIGITS}x}{table.id}"
    return {(key, member): 0 for key in lists}
