"""Work for the workers: the due-time set, which is the truth, and RQ's queues, which are quick."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from time import monotonic
from typing import NamedTuple

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from app.store import keys
from app.store.database import Command, Database, Script, Word, unavailable
from app.store.transaction import Transaction

LANES = URGENT, TURNS, SLOW = ("palace-urgent", "palace-turns", "palace-slow")
"""The queues, most pressing first."""

LEASE_MS = 2000
SWEEP_BATCH = 200
_ALIVE_MS = 3000
_JOB = "app.workers.jobs.attend"
_ANY_JOB = "any-job"
_CLAIM = Script("claim")
_HEALTH = Script("health")


class Errand(NamedTuple):
    """A job: see to this game, which was at this version. Its id and queue say it all."""

    game_id: str
    version: int
    lane: str

    @property
    def job_id(self) -> str:
        return f"{self.game_id}-{self.version}"


class Health(NamedTuple):
    workers: int
    games: int
    overdue: int
    overdue_ms: int
    stats: dict[str, float]
    queue_depths: dict[str, int]


class Work:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._redis = Redis(connection_pool=db.pool)
        self._recent: dict[str, tuple[float, list[Command]]] = {}

    @cached_property
    def _queues(self) -> dict[str, Queue]:
        return {
            lane: Queue(lane, connection=self._redis, serializer=JSONSerializer) for lane in LANES
        }

    def schedule(self, transaction: Transaction, errand: Errand, at: int) -> None:
        transaction.do("ZADD", keys.DUE, at, errand.game_id)
        transaction.do("HSET", keys.game(errand.game_id), "lane", errand.lane)

    def enqueue(self, transaction: Transaction, errand: Errand) -> None:
        for command in self._commands_for(errand.lane):
            transaction.do(*[_naming(word, errand.job_id) for word in command])

    def _commands_for(self, lane: str) -> list[Command]:
        """What RQ would send to queue a job, caught in a pipeline that is never executed.

        That takes a tenth of a move's CPU, and jobs differ only in their id and their time, so
        the commands are used again for a second.
        """
        made_at, commands = self._recent.get(lane, (-inf, []))
        if monotonic() - made_at < 1:
            return commands
        pipeline = self._redis.pipeline()
        try:
            self._queues[lane].enqueue_call(
                _JOB,
                job_id=_ANY_JOB,
                description="attend",
                timeout=10,
                ttl=600,
                result_ttl=0,
                failure_ttl=600,
                pipeline=pipeline,
            )
        except RedisError as error:  # RQ asks for the server's version, once
            raise unavailable(error) from error
        commands = [command for command, _ in pipeline.command_stack]
        self._recent[lane] = monotonic(), commands
        return commands

    def sweep(self, worker: str) -> int:
        """Queue what is due, under a lease. Returns how many games that was."""
        claimed = self.db.run(
            _CLAIM, keys.DUE, keys.WORKERS, worker, LEASE_MS, SWEEP_BATCH, _ALIVE_MS
        )
        errands = [Errand(id_, n, lane if lane in LANES else SLOW) for id_, n, lane in claimed]
        if missing := self._not_queued(errands):
            transaction = Transaction(self.db)
            for errand in missing:
                self.enqueue(transaction, errand)
            transaction.commit(replicated=False)
        return len(claimed)

    def _not_queued(self, errands: Sequence[Errand]) -> list[Errand]:
        """A backlog outlasts its leases, and queueing it again would only make it worse."""
        places = self.db.ask(
            *(("LPOS", self._queues[errand.lane].key, errand.job_id) for errand in errands)
        )
        return [errand for errand, place in zip(errands, places, strict=True) if place is None]

    def postpone(self, game_id: str, ms: int) -> None:
        seconds, _ = self.db.one("TIME")
        self.db.one("ZADD", keys.DUE, "XX", int(seconds) * 1000 + ms, game_id)

    def retire(self, worker: str) -> None:
        self.db.one("ZREM", keys.WORKERS, worker)

    def add_stats(self, increments: dict[str, float]) -> None:
        self.db.ask(*(("HINCRBYFLOAT", keys.STATS, name, by) for name, by in increments.items()))

    def health(self) -> Health:
        queues = [self._queues[lane].key for lane in LANES]
        *counts, stats, depths = self.db.run(
            _HEALTH, keys.DUE, keys.WORKERS, keys.STATS, *queues, replicated=True
        )
        totals = dict(zip(stats[::2], map(float, stats[1::2]), strict=True))
        return Health._make((*counts, totals, dict(zip(LANES, depths, strict=True))))


def _naming(word: Word, job_id: str) -> Word:
    return word.replace(_ANY_JOB, job_id) if type(word) is str else word
