"""A game as it was read from Redis at one moment."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from app.domain.player import Named
from app.domain.scoring import CountedResult
from app.domain.table import Change, Table, TimedEvent
from app.store.errors import Outage, Unreadable
from app.store.formats import codec


class _Encoded(NamedTuple):
    text: str
    stored_format: str


@dataclass(slots=True)
class Snapshot:
    id: str
    # It is decoded only when it is used, so a request that waits or gets 304 never pays for that.
    _table: Table | _Encoded
    version: int
    names: dict[str, Named]  # of the seated players, by id
    events: tuple[TimedEvent, ...]  # the latest ones; the last has the number `version`
    counted: CountedResult | None  # None until a worker has counted the game's result
    now: int  # Redis's clock
    read_at: float  # this process's monotonic clock, just before the read
    # The views that have been made of it, since many waiting requests may share one snapshot.
    views: dict[Hashable, bytes] = field(default_factory=dict)

    @property
    def table(self) -> Table:
        if isinstance(self._table, _Encoded):
            return codec.read_table(*self._table)
        return self._table

    @property
    def has_ended(self) -> bool:
        """The same as `table.has_ended`, but it does not decode a game that is still open."""
        is_open = isinstance(self._table, _Encoded) and not codec.may_have_ended(self._table.text)
        return not is_open and self.table.has_ended

    @property
    def since(self) -> int:
        """The version just before the first of `events`."""
        return self.version - len(self.events)

    def events_after(self, version: int) -> tuple[TimedEvent, ...]:
        assert version >= self.since
        return self.events[version - self.since :]

    def after(self, change: Change) -> "Snapshot":
        table, events = change.table, self.events + change.timed_events
        return Snapshot(
            self.id, table, table.version, self.names, events, self.counted, self.now, self.read_at
        )


def read_snapshot(game_id: str, reply: Any, now: int, read_at: float) -> Snapshot | None:
    """Make a snapshot from what `load_game` in `lua/lib/games.lua` returns."""
    if not reply:
        return None
    stored_format, version, state, counted, names, events, packed = reply
    codec.require_known(stored_format)
    if not version.isdecimal():
        raise Unreadable(Outage.RECORD_DAMAGED)
    return Snapshot(
        game_id,
        _Encoded(state, stored_format),
        int(version),
        {player: Named(name, bool(bot)) for player, name, bot in names},
        codec.read_events([*codec.unpack_events(packed), *events]),
        codec.read_counted_result(counted) if counted else None,
        now,
        read_at,
    )
