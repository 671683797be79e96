"""The thread that rings for a job when something is due, and says that this worker is alive."""

from contextlib import suppress
from itertools import count
from threading import Event, Thread
from time import monotonic

from app import logs
from app.service.work import expiry
from app.store.errors import Unavailable
from app.workers.shift import Shift

_TICK_SECONDS = 0.1
_TICKS_A_SECOND = 10
_RESCAN_SECONDS = 3600


class Sweeper(Thread):
    def __init__(self, shift: Shift) -> None:
        super().__init__(daemon=True)
        self._shift, self._store = shift, shift.store
        self._stopping = Event()
        self._scan_cursor, self._scan_again_at = 0, 0.0

    def run(self) -> None:
        for tick in count():
            try:
                self._every_tick()
                if tick % _TICKS_A_SECOND == 0:
                    self._every_second()
            except Unavailable as error:
                logs.repeating("sweep_cut_short", error.cause)
            except Exception as error:
                logs.fault("sweep_failed", error)
                self._stopping.wait(1)
            if self._stopping.wait(_TICK_SECONDS):
                return

    def stop(self) -> None:
        self._stopping.set()
        self.join()
        with suppress(Unavailable):
            self._store.jobs.add_stats(self._shift.counters.take())
            self._store.jobs.retire(self._shift.name)

    def _every_tick(self) -> None:
        if not self._shift.is_stuck:
            self._store.jobs.heartbeat(self._shift.name)
        while self._store.expiry.adopt() and not self._stopping.is_set():
            pass
        if any(self._store.schedule.backlog().waiting.values()):
            self._store.jobs.ring()

    def _every_second(self) -> None:
        if monotonic() >= self._scan_again_at:
            self._scan_cursor = expiry.look_over_players(self._store, self._scan_cursor)
            if not self._scan_cursor and not self._store.settings.player_ttl_seconds:
                self._scan_again_at = monotonic() + _RESCAN_SECONDS
        self._store.jobs.add_stats(self._shift.counters.take())
