"""The thread that turns due times into jobs, and says that this worker is alive."""

from contextlib import suppress
from threading import Event, Thread
from time import monotonic

from app import logs
from app.service import ids
from app.service.counters import Counters
from app.store import Store
from app.store.errors import Unavailable
from app.store.jobs import SWEEP_BATCH

_TICK_SECONDS = 0.1
_REPORT_SECONDS = 1


class Sweeper(Thread):
    def __init__(self, store: Store, counters: Counters) -> None:
        super().__init__(name=ids.new_id(), daemon=True)
        self._jobs = store.jobs
        self._counters = counters
        self._stopping = Event()

    def run(self) -> None:
        reported_at = monotonic()
        while not self._stopping.wait(_TICK_SECONDS):
            try:
                while self._jobs.sweep(self.name) == SWEEP_BATCH and not self._stopping.is_set():
                    pass
                if monotonic() - reported_at > _REPORT_SECONDS:
                    reported_at = monotonic()
                    self._jobs.add_stats(self._counters.take())
            except Unavailable:
                pass  # the worker's own loop logs it
            except Exception as error:
                logs.fault("sweep_failed", error)
                self._stopping.wait(1)

    def stop(self) -> None:
        self._stopping.set()
        self.join()
        with suppress(Unavailable):
            self._jobs.add_stats(self._counters.take())
            self._jobs.retire(self.name)
