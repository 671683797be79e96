"""What the job, the threads and the signal handlers of one worker process share."""

from contextvars import ContextVar
from time import monotonic

from app.service import ids
from app.service.tasks.counters import Counters
from app.service.tasks.runner import Runner
from app.store import Store

_STUCK_SECONDS = 2


class WorkerState:
    def __init__(self, store: Store) -> None:
        self.store, self.name = store, ids.new_id()
        self.counters = Counters()
        self.runner = Runner(store, self.counters)
        self.is_stopping = False
        self.note_progress()

    def note_progress(self) -> None:
        """The main thread calls this for each round of tasks, and every second while it is idle."""
        self._progress_at = monotonic()

    @property
    def is_stuck(self) -> bool:
        """Whether the main thread hangs, in a task or on Redis. It then cannot run any task."""
        return monotonic() - self._progress_at > _STUCK_SECONDS


current: ContextVar[WorkerState] = ContextVar("worker_state")
