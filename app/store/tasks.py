"""The queue of background tasks.

Every task has a record in one hash. It also has either a timer, if it is due later or a worker is
running it, or a place in a lane, if it is due now. These keys are the only truth about what there
is to do. An RQ job merely makes a worker look at them, so a job can be lost or run twice.
"""

from collections.abc import Mapping, Sequence
from secrets import token_hex
from typing import Any, Literal, NamedTuple

import orjson

from app.domain.tasks import Task
from app.store.errors import ClaimLost
from app.store.expiry import ages_ms
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.scripts import Script

Lane = Literal["fast", "slow", "network"]
"""Searches wait in the slow lane, so that they hold up no other task. RQ jobs serve those two.

Tasks that wait for another server have the network lane, which a thread of each worker serves.
"""

LEASE_MS = 2000
BATCH = 50

_TIMERS_PER_CLAIM = 500
_CLAIM = Script("claim", uses=["time", "limits", "wake", "lanes"], even_if_full=True)
_STOP_POLLING = Script("stop_polling", uses=["limits", "wake"], even_if_full=True)
_BACKLOG = Script("backlog", uses=["time"], even_if_full=True)


class Share(NamedTuple):
    """The lane that a task waits in, and whose share of that lane it uses."""

    lane: Lane
    world: str  # a site's id, "open" or "server"
    players: Sequence[str] = ("",)

    @classmethod
    def of_site(cls, lane: Lane, site: str | None, players: Sequence[str] = ()) -> "Share":
        return cls(lane, site or "open", players or ("",))


HOUSEKEEPING = Share("fast", "server")
"""For tasks that no player is waiting for. Together they get as much as one world."""


class Claim(NamedTuple):
    """A task that a worker has taken."""

    task: Task
    share: Share
    record: str  # as the claim left it; any other value in Redis means that the claim is lost


class Round(NamedTuple):
    claims: list[Claim]
    # "go_on": more tasks may be waiting. "poll": commits now count on this worker to look again
    # soon. "stop": another worker is polling.
    advice: Literal["go_on", "poll", "stop"]


class Backlog(NamedTuple):
    games: int  # all that are stored
    waiting: dict[str, int]  # tasks that are due, by the name of their queue in the metrics
    late_ms: int


class Tasks:
    def __init__(self, client: Client) -> None:
        self._client = client

    def claim(
        self,
        lanes: Mapping[Lane, int],
        *,
        lease_ms: int = LEASE_MS,
        worker: str | None = None,
    ) -> Round:
        """Take up to the given number of tasks from each lane.

        A `worker` that gives its name may be advised to poll.
        """
        request: dict[str, Any] = {
            "claim": token_hex(6),
            "lanes": lanes,
            "lease_ms": lease_ms,
            "timers": _TIMERS_PER_CLAIM,
            "worker": worker or False,
        }
        now, advice, claimed = self._client.run(_CLAIM, [], [orjson.dumps(request)])
        return Round([_read_claim(name, record, now) for name, record in claimed], advice)

    def stop_polling(self, worker: str) -> None:
        """From now on, a commit that adds a task queues a new job."""
        self._client.run(_STOP_POLLING, [], [worker])

    def backlog(self) -> Backlog:
        ages = {keys.TIMERS: 0, **ages_ms(self._client.settings)}
        rows = self._client.run(_BACKLOG, list(ages), [*ages.values(), "fast", "slow"])
        sizes, (timers, *removals, fast, slow), late = zip(*rows, strict=True)
        waiting = {"urgent": timers, "turns": fast, "slow": slow, "expiry": sum(removals)}
        return Backlog(games=sum(sizes[2:-2]), waiting=waiting, late_ms=max(late))


class TaskWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._written: set[str] = set()

    def schedule(self, task: Task, share: Share) -> None:
        """Add a task. It replaces any with the same kind, subject and seat, even a running one."""
        self._written.add(name := name_of(task))
        self._batch.step("schedule_task", [], name, record_of(task, share), task.due)

    def ensure(self, task: Task, share: Share) -> None:
        """Add a task, unless one with the same kind, subject and seat is waiting or running."""
        self._batch.step("ensure_task", [], name_of(task), record_of(task, share), task.due)

    def hurry(self, task: Task, share: Share) -> None:
        """Like `schedule`, but a task that a worker is running is left alone."""
        self._batch.step("hurry_task", [], name_of(task), record_of(task, share), task.due)

    def cancel(self, task: Task) -> None:
        self._written.add(name := name_of(task))
        self._batch.write("HDEL", keys.TASKS, name)
        self._batch.write("ZREM", keys.TIMERS, name)

    def require_claim(self, claim: Claim) -> None:
        """The commit raises `ClaimLost` unless the task is still this worker's."""
        arguments = (claim.record, "HGET", name_of(claim.task))
        self._batch.step("expect", [keys.TASKS], *arguments, otherwise=ClaimLost())

    def finish(self, claim: Claim) -> None:
        """Remove a task that is done, unless this commit already reschedules or cancels it."""
        if name_of(claim.task) not in self._written:
            self.cancel(claim.task)

    def renew(self, claim: Claim, until: int) -> Claim:
        """Extend the lease of a task that is still running, and save its count of attempts."""
        task = claim.task
        record = orjson.dumps(orjson.loads(claim.record) | {"attempts": task.attempts}).decode()
        self._batch.write("HSET", keys.TASKS, name_of(task), record)
        self._batch.write("ZADD", keys.TIMERS, until, name_of(task))
        return Claim(task, claim.share, record)


def name_of(task: Task) -> str:
    """What identifies a task in Redis."""
    return f"{task.kind}:{'' if task.seat is None else task.seat}:{task.subject}"


def record_of(task: Task, share: Share) -> bytes:
    fields = share._asdict()
    return orjson.dumps(fields | {"attempts": task.attempts} if task.attempts else fields)


def _read_claim(name: str, record: str, now: int) -> Claim:
    kind: Any  # a newer release may have queued a kind that this one lacks
    kind, seat, subject = name.split(":", 2)
    fields = orjson.loads(record)
    task = Task(kind, subject, int(seat) if seat else None, now, fields["attempts"])
    return Claim(task, Share(fields["lane"], fields["world"], fields["players"]), record)
