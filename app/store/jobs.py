"""Work for the workers: the due-time set, which is the truth, and RQ's queues, which are quick."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from time import monotonic
from typing import NamedTuple

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Argument, Client, Command, unavailable
from app.store.redis.scripts import Script

QUEUES = URGENT, TURNS, SLOW = ("palace-urgent", "palace-turns", "palace-slow")
"""The queues, most pressing first."""

LEASE_MS = 2000
SWEEP_BATCH = 200
_ALIVE_MS = 3000
_JOB = "app.workers.jobs.attend"
_ANY_JOB = "any-job"
_CLAIM = Script("claim", uses=["time", "limits"])
_HEALTH = Script("health", uses=["time"])


class GameJob(NamedTuple):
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


class Jobs:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._redis = Redis(connection_pool=client.pool)
        self._recent: dict[str, tuple[float, list[Command]]] = {}

    @cached_property
    def _queues(self) -> dict[str, Queue]:
        return {
            lane: Queue(lane, connection=self._redis, serializer=JSONSerializer) for lane in QUEUES
        }

    def commands_for(self, lane: str) -> list[Command]:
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
        claimed = self._client.run(
            _CLAIM, [keys.DUE, keys.WORKERS], [worker, LEASE_MS, SWEEP_BATCH, _ALIVE_MS]
        )
        jobs = [GameJob(id_, n, lane if lane in QUEUES else SLOW) for id_, n, lane in claimed]
        if missing := self._not_queued(jobs):
            batch = Batch(self._client)
            for job in missing:
                JobWriter(batch, self).enqueue(job)
            batch.commit(replicated=False)
        return len(claimed)

    def _not_queued(self, jobs: Sequence[GameJob]) -> list[GameJob]:
        """A backlog outlasts its leases, and queueing it again would only make it worse."""
        places = self._client.pipeline(
            [("LPOS", self._queues[job.lane].key, job.job_id) for job in jobs]
        )
        return [job for job, place in zip(jobs, places, strict=True) if place is None]

    def postpone(self, game_id: str, ms: int) -> None:
        seconds, _ = self._client.execute("TIME")
        self._client.execute("ZADD", keys.DUE, "XX", int(seconds) * 1000 + ms, game_id)

    def retire(self, worker: str) -> None:
        self._client.execute("ZREM", keys.WORKERS, worker)

    def add_stats(self, increments: dict[str, float]) -> None:
        self._client.pipeline([("HINCRBYFLOAT", keys.STATS, *each) for each in increments.items()])

    def health(self) -> Health:
        queues = [self._queues[lane].key for lane in QUEUES]
        *counts, stats, depths = self._client.run(
            _HEALTH, [keys.DUE, keys.WORKERS, keys.STATS, *queues], replicated=True
        )
        totals = dict(zip(stats[::2], map(float, stats[1::2]), strict=True))
        return Health._make((*counts, totals, dict(zip(QUEUES, depths, strict=True))))


class JobWriter:
    def __init__(self, batch: Batch, jobs: Jobs) -> None:
        self._batch, self._jobs = batch, jobs

    def schedule(self, job: GameJob, at: int) -> None:
        self._batch.write("ZADD", keys.DUE, at, job.game_id)
        self._batch.set_fields(keys.game(job.game_id), lane=job.lane)

    def enqueue(self, job: GameJob) -> None:
        for command in self._jobs.commands_for(job.lane):
            name, key, *arguments = [_naming(word, job.job_id) for word in command]
            self._batch.write(str(name), str(key), *arguments)


def _naming(word: Argument, job_id: str) -> Argument:
    return word.replace(_ANY_JOB, job_id) if type(word) is str else word
