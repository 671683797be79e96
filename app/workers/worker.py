"""One worker process. It runs jobs in itself, since forking would cost more than most jobs."""

import signal
import threading
from contextlib import suppress
from time import sleep
from types import FrameType

from redis import Redis, RedisError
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
    max_connection_wait_time = 1.0

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        """RQ's worker also quits when Redis fails, so `run` must be told the difference."""
        current.get().is_ending = True
        super().request_stop(signum, frame)  # type: ignore[no-untyped-call]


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
        sleep(_RETRY_SECONDS)
    sweeper.stop()
    logs.info("worker_stopped")


def _serve_queue(shift: Shift) -> None:
    redis = Redis(connection_pool=open_pool(shift.store.settings, text=False))
    worker = Worker([QUEUE], connection=redis, serializer=JSONSerializer, worker_ttl=_WORKER_TTL)
    try:
        if not shift.is_ending:
            worker.work(logging_level="WARNING")
    finally:
        _end_on_signal(shift)
        if worker.pubsub_thread:  # RQ leaves it running if Redis has failed
            worker.pubsub_thread.stop()
        redis.connection_pool.disconnect()


def _end_on_signal(shift: Shift) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: setattr(shift, "is_ending", True))
