"""A game as it was read at one moment."""

from dataclasses import dataclass
from typing import Any

from app.domain.rules.events import Event
from app.domain.table import Change, Table
from app.store.errors import Outage, Unreadable
from app.store.formats import codec


@dataclass(slots=True)
class Snapshot:
    _table: Table | str  # decoded when first needed, which a 304 never does
    version: int
    names: dict[str, str]  # of the seated players as they were read, by id
    events: tuple[Event, ...]  # the last ones, up to the table's version
    recorded: bool  # whether its result has been counted
    now: int  # Redis's clock
    read_at: float  # this process's monotonic clock, just before the read

    @property
    def table(self) -> Table:
        if isinstance(self._table, str):
            self._table = codec.read_table(self._table)
        return self._table

    @property
    def since(self) -> int:
        """The version that `events` follow."""
        return self.version - len(self.events)

    def events_after(self, version: int) -> tuple[Event, ...]:
        assert version >= self.since
        return self.events[version - self.since :]

    def after(self, change: Change) -> "Snapshot":
        table, events = change.table, self.events + change.events
        return Snapshot(
            table, table.version, self.names, events, self.recorded, self.now, self.read_at
        )

    def shrink(self) -> None:
        """Keep the table as text until it is next needed. That saves memory in a long wait."""
        if not isinstance(self._table, str) and not self._table.has_ended:
            self._table = codec.write_table(self._table).decode()


def read_snapshot(reply: Any, now: int, read_at: float) -> Snapshot | None:
    """From what `load_game` in `lua/lib/games.lua` returns."""
    if not reply:
        return None
    stored_format, version, state, recorded, names, events, packed = reply
    codec.require_known(stored_format)
    if not version.isdecimal():
        raise Unreadable(Outage.RECORD_DAMAGED)
    return Snapshot(
        state,
        int(version),
        {player: name for player, name in zip(names[::2], names[1::2], strict=True) if name},
        codec.read_events([*codec.unpack_events(packed), *events]),
        bool(recorded),
        now,
        read_at,
    )
