"""One worker process. It runs jobs in itself, since forking would cost more than the job."""

import signal
from contextlib import suppress
from math import inf
from time import monotonic, sleep
from typing import Any

from redis import Redis, RedisError
from redis.client import Pipeline
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer

from app import logs
from app.bots.levels import warm_up
from app.service.counters import Counters
from app.settings import Settings
from app.store import Store
from app.store.jobs import QUEUES, SLOW
from app.store.redis.connection import open_pool
from app.workers import jobs
from app.workers.sweeper import Sweeper

_RETRY_SECONDS = 0.25
_HEARTBEAT_SECONDS = 10
_TURNS_PER_SLOW = 2  # seconds for cheap turns for each second of slow ones, when both are waiting


class Worker(SimpleWorker):
    """RQ's worker with less bookkeeping, since on a durable Redis each write is a disk sync.

    It gives up at the first trouble with Redis, where RQ's would back off for up to a minute.
    """

    _beat_at = _slow_yields_until = -inf

    def __init__(self, settings: Settings, signals: list[int]) -> None:
        self._signals = signals
        super().__init__(
            QUEUES,
            connection=Redis(connection_pool=open_pool(settings, text=False)),
            serializer=JSONSerializer,
            worker_ttl=60,
            maintenance_interval=60,
        )

    @property
    def connection_timeout(self) -> int:
        return 2  # more than the second that we block for

    def dequeue_job_and_maintain_ttl(self, *_: Any, **__: Any) -> tuple[Job, Queue] | None:
        """The next job, or None to end the shift."""
        try:
            while not self._signals:
                self.heartbeat()
                if self.should_run_maintenance_tasks:
                    self.run_maintenance_tasks()  # type: ignore[no-untyped-call]
                urgent, turns, slow = self.queues
                slow_is_owed = monotonic() > self._slow_yields_until
                order = [urgent, slow, turns] if slow_is_owed else [urgent, turns, slow]
                with suppress(DequeueTimeout):
                    return Queue.dequeue_any(order, 1, self.connection, serializer=self.serializer)
        except RedisError as error:
            logs.warning("redis_unavailable", error=type(error).__name__)
        return None

    def execute_job(self, job: Job, queue: Queue) -> None:
        """Cheap turns go before slow ones, but only for so long, or slow tables would starve."""
        began = monotonic()
        super().execute_job(job, queue)
        if queue.name == SLOW:
            self._slow_yields_until = monotonic() + _TURNS_PER_SLOW * (monotonic() - began)

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        if pipeline is not None:
            super().heartbeat(timeout, pipeline)
        elif monotonic() - self._beat_at > _HEARTBEAT_SECONDS:
            self._beat_at = monotonic()
            super().heartbeat(timeout)
            super().set_state(self._state)

    def set_state(self, state: str, pipeline: Pipeline | None = None) -> None:
        self._state = state  # stored with the next heartbeat

    def check_for_suspension(self, burst: bool) -> None:
        """`rq suspend` is not supported: it would stall every table."""

    def subscribe(self) -> None:
        """RQ's remote commands are not used, and their thread does not survive a lost Redis."""

    def _install_signal_handlers(self) -> None:
        """Ours stay, since RQ's talk to Redis, and break off the job at a second signal."""


def run(settings: Settings) -> None:
    """Work until SIGTERM or SIGINT, whatever happens to Redis meanwhile."""
    warm_up()
    signals: list[int] = []
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda number, _: signals.append(number))
    store, counters = Store(settings), Counters()
    jobs.context.set((store, counters))
    sweeper = Sweeper(store, counters)
    sweeper.start()
    logs.info("worker_started")
    while not signals:
        with suppress(RedisError):
            Worker(settings, signals).work(logging_level="WARNING")
        sleep(_RETRY_SECONDS)
    sweeper.stop()
    logs.info("worker_stopped")
