"""RQ's queue, and the workers that serve it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from app.store.errors import Outage, Unavailable
from app.store.redis import keys
from app.store.redis.client import Client
from app.store.redis.connection import open_pool
from app.store.redis.permissions import missing_permissions
from app.store.redis.scripts import Script

QUEUE = "palace"

_ALIVE_MS = 3000
_WAKE = Script("wake", uses=["limits", "wake"])
_HEARTBEAT = Script("heartbeat", uses=["time", "limits"], even_if_full=True)
_HEALTH = Script("health", uses=["time"])


class Health(NamedTuple):
    workers: int
    stats: dict[str, float]


class Jobs:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._redis = Redis(connection_pool=open_pool(client.settings, text=False))
        self._queue = Queue(QUEUE, connection=self._redis, serializer=JSONSerializer)

    def enqueue(self) -> None:
        """Queue a job that runs all due tasks. If this fails, a sweeper soon tries again."""
        with suppress(RedisError, OSError):
            self._queue.enqueue(
                "app.workers.jobs.drain", job_timeout=30, result_ttl=0, failure_ttl=600
            )

    def wake_a_worker(self) -> None:
        """Queue a job, unless one is waiting or a worker is polling."""
        if self._client.run(_WAKE, []):
            self.enqueue()

    def delete_queues(self, names: Iterable[str]) -> None:
        """The jobs in them are left to expire by themselves."""
        with suppress(RedisError, OSError):
            for name in names:
                Queue(name, connection=self._redis).delete(delete_jobs=False)

    def heartbeat(self, worker: str) -> None:
        """Count this worker as alive for the next three seconds."""
        self._client.run(_HEARTBEAT, [keys.WORKERS], [worker, _ALIVE_MS])

    def retire(self, worker: str) -> None:
        self._client.execute("ZREM", keys.WORKERS, worker)

    def add_stats(self, increments: dict[str, float]) -> None:
        self._client.pipeline([("HINCRBYFLOAT", keys.STATS, *each) for each in increments.items()])

    def health(self) -> Health:
        """Raises `Unavailable` unless Redis takes writes."""
        if missing := missing_permissions(self._client):
            raise Unavailable(Outage.REDIS_REFUSES, f"The user's ACL lacks {' '.join(missing)}.")
        key_names = [keys.WORKERS, keys.STATS, keys.FENCE]
        workers, stats = self._client.run(_HEALTH, key_names, replicated=True)
        return Health(workers, dict(zip(stats[::2], map(float, stats[1::2]), strict=True)))
