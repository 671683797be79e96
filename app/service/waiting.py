"""Long-polling: hold a request until something happens, the time is up or it is dismissed."""

from collections.abc import Callable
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


class Patience(NamedTuple):
    seconds: float
    watch: Callable[[Waiter], Callable[[], None]]  # dismisses it on a hang-up; returns the undo


class Parking:
    """One request's wait. There are thousands at a time, so it is kept small."""

    __slots__ = (
        "_caller",
        "_channel",
        "_ends_at",
        "_palace",
        "_patience",
        "_pause_at",
        "_undo",
        "_waiter",
    )

    def __init__(self, palace: Palace, caller: Caller, channel: str, patience: Patience) -> None:
        self._palace, self._caller, self._channel = palace, caller, channel
        self._patience, self._waiter = patience, Waiter()
        self._ends_at = monotonic() + min(patience.seconds, MAX_WAIT_SECONDS)
        self._pause_at = min(self._ends_at, monotonic() + _UNCOUNTED_SECONDS)
        self._undo: list[Callable[[], None]] = []

    def __enter__(self) -> "Parking":
        if self._palace.parked >= self._palace.settings.max_connections * _SHARE_OF_CONNECTIONS:
            raise Unavailable("This server holds as many waiting requests as it can.")
        self._palace.parked += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._palace.parked -= 1
        for undo in self._undo:
            undo()

    def wait_for_news(self, version: int, read_at: float) -> bool:
        """Takes the version in hand and when it was read. False means that the wait is over."""
        palace, waiter = self._palace, self._waiter
        while not waiter.dismissed and (now := monotonic()) < self._ends_at:
            if now >= self._pause_at:
                self._pause_at = self._ends_at
                self._undo.append(self._patience.watch(waiter))
                self._undo.append(gate.take_place(palace.db, self._caller, self._ends_at - now))
            elif palace.listener.wait(
                waiter, self._channel, version, read_at, self._pause_at - now
            ):
                return True
        return False
