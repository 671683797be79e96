"""What the job, the sweep and the signal handlers of one worker process share."""

from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic

from app.service import ids
from app.service.work.counters import Counters
from app.store import Store

_STUCK_SECONDS = 2


@dataclass
class Shift:
    store: Store
    counters: Counters = field(default_factory=Counters)
    name: str = field(default_factory=ids.new_id)
    is_ending: bool = False
    round_began: float | None = None  # None between jobs

    @property
    def is_stuck(self) -> bool:
        began = self.round_began
        return began is not None and monotonic() - began > _STUCK_SECONDS


current: ContextVar[Shift] = ContextVar("shift")
