"""What is due, for the workers. These sets are the truth; a job only makes a worker look at them.

A game that must be looked at later has a timer. One that is due now waits in a lane, which players
share fairly. A game may be in either for no reason: a worker then loads it and plans it anew.
"""

from collections.abc import Sequence
from time import monotonic
from typing import Any, Literal, NamedTuple

from app.domain.schedule import Lifetimes
from app.domain.table import Table
from app.store.errors import Unreadable
from app.store.jobs import QUEUE_KEY
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.scripts import Script
from app.store.snapshot import Snapshot, read_snapshot

Lane = Literal["quick", "slow"]

LEASE_MS = 2000
BATCH = 50

_CLAIM = Script("claim_turns", uses=["time", "limits", "bell", "games"], even_if_full=True)
_BACKLOG = Script("backlog", uses=["time"], even_if_full=True)


class Claim(NamedTuple):
    game_id: str  # with a suffix, for a task of the coach
    source: str  # the lane or the set that it came from
    game: Snapshot | Unreadable


class Round(NamedTuple):
    claims: list[Claim]
    # busy: there may be more. on_call: commits count on this worker. spare: they count on another.
    state: Literal["busy", "on_call", "spare"]


class Backlog(NamedTuple):
    games: int  # all that are stored
    waiting: dict[str, int]  # by kind of work
    late_ms: int


class Schedule:
    def __init__(self, client: Client) -> None:
        self._client = client

    def claim(self, worker: str) -> Round:
        """Timers and quick turns by the batch, and one slow turn with all its game's events."""
        read_at = monotonic()
        now, state, games = self._claim(worker, is_last=False)
        claims = [
            read_claim(game_id, "slow" if is_slow else "quick", reply, now, read_at)
            for game_id, is_slow, reply in games
        ]
        return Round(claims, state)

    def go_off_call(self, worker: str) -> None:
        """From here on, a commit rings for a new job."""
        self._claim(worker, is_last=True)

    def postpone(self, game_id: str, ms: int) -> None:
        seconds, _ = self._client.execute("TIME")
        self._client.execute("ZADD", keys.TIMERS, "XX", int(seconds) * 1000 + ms, game_id)

    def backlog(self) -> Backlog:
        ages = {keys.TIMERS: 0, keys.ready("quick"): "", keys.ready("slow"): ""}
        ages |= {keys.RELEASED: 0, **stored_games(self._client.settings.lifetimes)}
        reply = self._client.run(_BACKLOG, list(ages), list(map(str, ages.values())))
        sizes, due, late = zip(*reply, strict=True)
        waiting = {"urgent": due[0], "turns": due[1], "slow": due[2], "expiry": sum(due[3:])}
        return Backlog(sum(sizes[4:]), waiting, max(late))

    def _claim(self, worker: str, *, is_last: bool) -> Any:
        lanes = [key(lane) for lane in ("quick", "slow") for key in (keys.ready, keys.shares)]
        arguments = (worker, LEASE_MS, BATCH, int(is_last))
        return self._client.run(_CLAIM, [keys.TIMERS, *lanes, keys.BELL], arguments)


class ScheduleWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def set_timer(self, table: Table, at: int) -> None:
        self._batch.write("ZADD", keys.TIMERS, at, table.id)

    def clear_timer(self, table: Table) -> None:
        self._batch.write("ZREM", keys.TIMERS, table.id)

    def make_ready(self, table: Table, lane: Lane, now: int) -> None:
        self.line_up(table.id, table.players or [table.id], lane, now)

    def line_up(self, name: str, owners: Sequence[str], lane: Lane, now: int) -> None:
        self._batch.write("ZREM", keys.TIMERS, name)
        key_names = [keys.ready(lane), keys.shares(lane), keys.BELL, QUEUE_KEY]
        self._batch.step("make_ready", key_names, name, now, *owners)


def stored_games(lifetimes: Lifetimes) -> dict[str, int]:
    """The sets that between them hold every game, each with the age in ms at which one is due."""
    ages = {keys.expiry(name): seconds * 1000 for name, seconds in lifetimes._asdict().items()}
    return ages | {keys.ADOPTED: 0}


def read_claim(game_id: str, source: str, reply: Any, now: int, read_at: float) -> Claim:
    try:
        snapshot = read_snapshot(reply, now, read_at)
        assert snapshot and snapshot.table  # decoded here, so that damage shows here
    except Unreadable as error:
        return Claim(game_id, source, error)
    return Claim(game_id, source, snapshot)
