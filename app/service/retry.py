"""Optimistic concurrency: a write that finds its reads outdated is tried again."""

from collections.abc import Callable
from random import uniform
from time import monotonic, sleep
from typing import TypeVar

from app.store.errors import Conflict, Outage, Unavailable

T = TypeVar("T")

_RETRY_SECONDS = 5


def retrying(attempt: Callable[[], T]) -> T:
    """Run a read and a write until no other writer gets between them."""
    give_up_at = monotonic() + _RETRY_SECONDS
    pause = 0.0
    while True:
        try:
            return attempt()
        except Conflict:
            if monotonic() > give_up_at:
                raise Unavailable(Outage.CONTENDED) from None
            sleep(uniform(0, pause))
            pause = min(0.05, pause * 2 + 0.002)
