"""Long-polling: hold a request until something happens, the time is up or it is dismissed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from time import monotonic
from typing import NamedTuple

from app.service.palace import Palace
from app.store import gate
from app.store.database import Unavailable
from app.store.gate import Caller
from app.store.listener import Waiter

MAX_WAIT_SECONDS = 55

# Most waits between bots are over by then, and so never pay for being counted in Redis.
_UNCOUNTED_SECONDS = 0.25
# The other connections are for requests that are not parked, health checks among them.
_SHARE_OF_CONNECTIONS = 0.8

News = Callable[[int, float], bool]
"""Takes the version in hand and when it was read. Waits; False means that the wait is over."""


class Patience(NamedTuple):
    seconds: float
    watch: Callable[[Waiter], AbstractContextManager[None]]  # dismisses it on a hang-up


@contextmanager
def parked(palace: Palace, caller: Caller, channel: str, patience: Patience) -> Iterator[News]:
    if palace.parked >= palace.settings.max_connections * _SHARE_OF_CONNECTIONS:
        raise Unavailable("This server holds as many waiting requests as it can.")
    waiter = Waiter()
    began = monotonic()
    ends_at = began + min(patience.seconds, MAX_WAIT_SECONDS)
    pause_at = min(ends_at, began + _UNCOUNTED_SECONDS)

    def news(version: int, read_at: float) -> bool:
        nonlocal pause_at
        while not waiter.dismissed and (now := monotonic()) < ends_at:
            if now >= pause_at:
                stack.enter_context(gate.parking_place(palace.db, caller, ends_at - now))
                stack.enter_context(patience.watch(waiter))
                pause_at = ends_at
            if palace.listener.wait(waiter, channel, version, read_at, pause_at - now):
                return True
        return False

    palace.parked += 1
    try:
        with ExitStack() as stack:
            yield news
    finally:
        palace.parked -= 1
