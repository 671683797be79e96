"""One worker process. It runs jobs in itself, since forking would cost more than the job."""

import signal
from time import sleep
from types import FrameType

from redis import Redis, RedisError
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer

from app import logs
from app.bots.levels import warm_up
from app.service.palace import Palace
from app.service.stats import Tally
from app.settings import Settings
from app.store.connection import open_pool
from app.store.work import LANES
from app.workers import jobs
from app.workers.sweeper import Sweeper

_RETRY_SECONDS = 0.25


class Worker(SimpleWorker):
    """RQ's worker, made to notice a lost Redis soon, and to come back as soon as it does."""

    told_to_stop = False
    exponential_backoff_factor = 1.0

    @property
    def dequeue_timeout(self) -> int:
        return 1

    @property
    def connection_timeout(self) -> int:
        return 3

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        # RQ's own handler talks to Redis, and a second signal would break off the job.
        self.told_to_stop = self._stop_requested = True

    def heartbeat(self, timeout: int | None = None, pipeline: object = None) -> None:
        """RQ calls this between jobs and on each idle second, which makes it the place to stop."""
        if self.told_to_stop and pipeline is None:
            raise StopRequested
        super().heartbeat(timeout, pipeline)  # type: ignore[arg-type]

    def subscribe(self) -> None:
        """RQ's remote commands are not used, and their thread does not survive a lost Redis."""


def new_worker(settings: Settings) -> Worker:
    return Worker(
        LANES,
        connection=Redis(connection_pool=open_pool(settings, text=False)),
        serializer=JSONSerializer,
        worker_ttl=60,
        maintenance_interval=60,
    )


def run(settings: Settings) -> None:
    """Work until SIGTERM or SIGINT, whatever happens to Redis meanwhile."""
    warm_up()
    palace, tally = Palace(settings), Tally()
    jobs.workplace.set((palace, tally))
    sweeper = Sweeper(palace, tally)
    sweeper.start()
    logs.info("worker_started")
    try:
        while not _work_a_shift(settings):
            sleep(_RETRY_SECONDS)
    except KeyboardInterrupt:
        pass
    finally:
        sweeper.stop()
    logs.info("worker_stopped")


def _work_a_shift(settings: Settings) -> bool:
    """Whether the shift ended because the worker was told to stop."""
    worker = None
    try:
        worker = new_worker(settings)
        worker.work(logging_level="WARNING")
    except RedisError as error:
        logs.warning("redis_unavailable", error=type(error).__name__)
    if worker is not None and worker.told_to_stop:
        return True
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.default_int_handler)
    return False
