"""Whether Redis has room for anything new. Its last tenth is kept for the games in play."""

from math import inf
from time import monotonic

from app.store.errors import Unavailable
from app.store.redis.client import Client

_NEARLY_FULL = 0.9
_FRESH_SECONDS = 0.1


class Capacity:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._used, self._read_at = 0.0, -inf

    def is_nearly_full(self) -> bool:
        return self.used() >= _NEARLY_FULL

    def used(self) -> float:
        """The share of `maxmemory` in use, or 0 if there is no limit or Redis will not say."""
        if monotonic() - self._read_at > _FRESH_SECONDS:
            self._read_at = monotonic()
            try:
                self._used = _share_used(self._client.execute("INFO", "memory"))
            except Unavailable:
                self._used = 0.0
        return self._used


def _share_used(info: str) -> float:
    memory = dict(line.split(":", 1) for line in info.splitlines() if ":" in line)
    limit = int(memory.get("maxmemory", 0))
    # Redis leaves the buffers for its disk and its replicas out of the limit too.
    used = int(memory.get("used_memory", 0)) - int(memory.get("mem_not_counted_for_evict", 0))
    return used / limit if limit else 0.0
