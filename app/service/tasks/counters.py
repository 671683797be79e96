"""What workers count. The totals are kept in Redis, so that any API process can report them."""

from collections import defaultdict
from threading import Lock

DELAY_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, float("inf"))


class Counters:
    """What this worker has counted since it last added to the totals."""

    def __init__(self) -> None:
        self._pending: defaultdict[str, float] = defaultdict(float)
        self._lock = Lock()

    def add(self, name: str, amount: float = 1) -> None:
        with self._lock:
            self._pending[name] += amount

    def computer_turn(self, delay: float) -> None:
        self.add(f"turn_delay:{next(bound for bound in DELAY_BUCKETS if delay <= bound)}")
        self.add("turn_delay_sum", delay)

    def take(self) -> dict[str, float]:
        with self._lock:
            pending, self._pending = self._pending, defaultdict(float)
        return pending
