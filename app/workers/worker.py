"""One worker process. It runs jobs in itself, since forking would cost more than most jobs."""

import signal
import threading
from contextlib import suppress
from time import sleep
from types import FrameType

from redis import Redis, RedisError
from redis.client import Pipeline
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer

from app import logs
from app.bots.levels import warm_up
from app.settings import Settings
from app.store import Store
from app.store.jobs import QUEUE
from app.store.redis.connection import open_pool
from app.workers import jobs
from app.workers.courier import Courier
from app.workers.shift import Shift, current
from app.workers.sweeper import Sweeper

_RETRY_SECONDS = 0.25
_WORKER_TTL = 16  # RQ then waits one second at a time, and so soon notices a dead connection


class Worker(SimpleWorker):
    """Stops between jobs. RQ's own way raises from a signal handler, where it can get lost."""

    max_connection_wait_time = 1.0

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        current.get().is_ending = True

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        if pipeline is None and current.get().is_ending:
            raise StopRequested
        super().heartbeat(timeout, pipeline)

    def subscribe(self) -> None:
        """We send no commands to workers, and waiting for RQ's listener can delay a stop 60 s."""


def run(settings: Settings) -> None:
    """Work until SIGTERM or SIGINT, whatever happens to Redis meanwhile."""
    warm_up()
    shift = Shift(Store(settings))
    current.set(shift)
    threading.excepthook = lambda failed: logs.warning(
        "thread_ended", error=failed.exc_type.__name__
    )
    _end_on_signal(shift)
    sweeper = Sweeper(shift)
    sweeper.start()
    Courier(shift).start()
    shift.store.jobs.drop_format_1_queues()
    logs.info("worker_started")
    while not shift.is_ending:
        with suppress(RedisError, StopRequested):
            _serve_queue(shift)
        jobs.drain()  # a full Redis refuses RQ's bookkeeping, but must still be emptied
        sleep(0 if shift.is_ending else _RETRY_SECONDS)
    sweeper.stop()
    logs.info("worker_stopped")


def _serve_queue(shift: Shift) -> None:
    redis = Redis(connection_pool=open_pool(shift.store.settings, text=False))
    worker = Worker([QUEUE], connection=redis, serializer=JSONSerializer, worker_ttl=_WORKER_TTL)
    try:
        worker.work(logging_level="WARNING")
    finally:
        redis.connection_pool.disconnect()


def _end_on_signal(shift: Shift) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: setattr(shift, "is_ending", True))
