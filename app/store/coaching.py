"""Hints and reviews. They are kept with their game, and wait for a worker in the slow lane."""

from time import monotonic
from typing import Literal, NamedTuple

from app.domain.coaching import Hint, Review
from app.domain.table import Table
from app.store.formats import codec
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.schedule import ScheduleWriter


class Task(NamedTuple):
    """In the schedule it is named after its game, with a suffix."""

    kind: Literal["hint", "review"]
    seat: int

    @classmethod
    def named(cls, name: str) -> "Task":
        _, kind, seat = name.split(":")
        return cls("hint" if kind == "hint" else "review", int(seat))

    def __str__(self) -> str:
        return f"{self.kind}:{self.seat}"


class Coaching:
    def __init__(self, client: Client) -> None:
        self._client = client

    def hint(self, table: Table, seat: int) -> Hint | None:
        """The one for the seat's present move."""
        text = self._client.execute("HGET", keys.game(table.id), str(Task("hint", seat)))
        hint = codec.read_hint(text) if text else None
        return hint if hint and hint.seq == table.chairs[seat].seq else None

    def review(self, table: Table, seat: int) -> tuple[Review | None, float]:
        """With the time just before it was read."""
        read_at = monotonic()
        text = self._client.execute("HGET", keys.game(table.id), str(Task("review", seat)))
        return (codec.read_review(text) if text else None), read_at


class CoachingWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch, self._schedule = batch, ScheduleWriter(batch)

    def ask(self, table: Table, task: Task, now: int) -> None:
        self._schedule.line_up(f"{table.id}:{task}", [table.player_at(task.seat)], "slow", now)

    def dismiss(self, table: Table, task: Task) -> None:
        self._batch.write("ZREM", keys.TIMERS, f"{table.id}:{task}")

    def save_hint(self, table: Table, seat: int, hint: Hint) -> None:
        self._batch.expect("HGET", keys.game(table.id), "version", reply=table.version)
        self._save(table, Task("hint", seat), codec.write_hint(hint), is_done=True)

    def save_review(self, table: Table, seat: int, before: Review | None, review: Review) -> None:
        key, counter = keys.game(table.id), f"reviewed:{seat}"
        self._batch.expect("EXISTS", key, reply=1)
        self._batch.expect("HGET", key, counter, reply=len(before.decisions) if before else "")
        self._batch.write("HSET", key, counter, len(review.decisions))
        self._save(table, Task("review", seat), codec.write_review(review), is_done=review.is_ready)

    def _save(self, table: Table, task: Task, text: bytes, *, is_done: bool) -> None:
        self._batch.write("HSET", keys.game(table.id), str(task), text)
        if is_done:
            self.dismiss(table, task)
            self._batch.write("PUBLISH", keys.coach(table.id), 1)
