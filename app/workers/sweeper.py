"""The thread that turns due times into jobs, and says that this worker is alive."""

from contextlib import suppress
from threading import Event, Thread
from time import monotonic

from app import logs
from app.service import chance
from app.service.palace import Palace
from app.service.stats import Tally
from app.store.database import Unavailable
from app.store.work import SWEEP_BATCH

_TICK_SECONDS = 0.1
_REPORT_SECONDS = 1


class Sweeper(Thread):
    def __init__(self, palace: Palace, tally: Tally) -> None:
        super().__init__(name=chance.new_id(), daemon=True)
        self._work = palace.work
        self._tally = tally
        self._stopping = Event()

    def run(self) -> None:
        reported_at = monotonic()
        while not self._stopping.wait(_TICK_SECONDS):
            try:
                while self._work.sweep(self.name) == SWEEP_BATCH and not self._stopping.is_set():
                    pass
                if monotonic() - reported_at > _REPORT_SECONDS:
                    reported_at = monotonic()
                    self._work.add_stats(self._tally.take())
            except Unavailable:
                pass  # the worker's own loop logs it
            except Exception as error:
                logs.fault("sweep_failed", error)
                self._stopping.wait(1)

    def stop(self) -> None:
        self._stopping.set()
        self.join()
        with suppress(Unavailable):
            self._work.add_stats(self._tally.take())
            self._work.retire(self.name)
