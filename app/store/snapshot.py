"""A game as it was read at one moment."""

from dataclasses import dataclass
from typing import Any

import orjson

from app.domain.player import Named
from app.domain.table import Change, Stamped, Table
from app.store.errors import Outage, Unreadable
from app.store.formats import codec


@dataclass(slots=True)
class Snapshot:
    _table: Table | str  # decoded when first needed, which a 304 never does
    version: int
    names: dict[str, Named]  # of the seated players as they were read, by id
    events: tuple[Stamped, ...]  # the last ones, up to the table's version
    recorded: str  # "" until its result is counted; then "1", or the seats' rating changes
    now: int  # Redis's clock
    read_at: float  # this process's monotonic clock, just before the read

    @property
    def table(self) -> Table:
        if isinstance(self._table, str):
            self._table = codec.read_table(self._table)
        return self._table

    @property
    def has_ended(self) -> bool:
        """A game in play need not be decoded for this."""
        is_live = isinstance(self._table, str) and not codec.may_have_ended(self._table)
        return not is_live and self.table.has_ended

    def rating_change(self, seat: int) -> int | None:
        changes: list[int | None] = orjson.loads(self.recorded) if "[" in self.recorded else []
        return changes[seat] if changes else None

    @property
    def since(self) -> int:
        """The version that `events` follow."""
        return self.version - len(self.events)

    def events_after(self, version: int) -> tuple[Stamped, ...]:
        assert version >= self.since
        return self.events[version - self.since :]

    def after(self, change: Change) -> "Snapshot":
        table, events = change.table, self.events + change.stamped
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
        {player: Named(name, bool(bot)) for player, name, bot in names},
        codec.read_events([*codec.unpack_events(packed), *events]),
        recorded,
        now,
        read_at,
    )
