"""Holding a request until something happens, the time is up or the client has gone."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple, Protocol, Self, TypeVar

from app.service.sites.limits import limit_of
from app.store import Store
from app.store.auth import Caller
from app.store.errors import Outage, Unavailable
from app.store.subscriptions import Subscription

MAX_WAIT_SECONDS = 55

# A wait is counted in Redis only after this long. Most waits between bots are over sooner.
_UNCOUNTED_SECONDS = 0.25
# The rest of a process's connections are kept for requests that do not wait, such as /healthz.
_SHARE_OF_CONNECTIONS = 0.8

Callback = Callable[[], None]


class Wait(NamedTuple):
    """How long a client is willing to wait."""

    seconds: float
    on_disconnect: Callable[[Callback], Callback]  # registers a callback; returns how to remove it


class Versioned(Protocol):
    """A game or an inbox, as it was read."""

    @property
    def version(self) -> int: ...
    @property
    def read_at(self) -> float: ...


T = TypeVar("T", bound=Versioned)


def wait_until(
    is_over: Callable[[T], bool],
    latest: T,
    read_again: Callable[[T], T],
    long_poll: "LongPoll",
) -> T:
    """Read something again each time that it changes, until `is_over` or the wait runs out.

    `read_again` must also authenticate again, since the token may have been revoked meanwhile.
    """
    if is_over(latest):
        return latest
    with long_poll:
        while long_poll.wait_for_news(latest.version, latest.read_at):
            latest = read_again(latest)
            if is_over(latest):
                break
    return latest


class LongPoll:
    """One request's wait. There are thousands at a time, so it is kept small."""

    __slots__ = (
        "_caller",
        "_cleanups",
        "_count_at",
        "_ends_at",
        "_store",
        "_subscription",
        "_wait",
    )

    def __init__(self, store: Store, caller: Caller, subscription: Subscription, wait: Wait):
        self._store, self._caller = store, caller
        self._subscription, self._wait = subscription, wait
        self._ends_at = monotonic() + min(wait.seconds, MAX_WAIT_SECONDS)
        self._count_at = min(self._ends_at, monotonic() + _UNCOUNTED_SECONDS)
        self._cleanups: list[Callback] = []

    def __enter__(self) -> Self:
        subscriptions = self._store.subscriptions
        if subscriptions.waiting >= self._store.settings.max_connections * _SHARE_OF_CONNECTIONS:
            raise Unavailable(Outage.NO_ROOM_TO_WAIT)
        subscriptions.waiting += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._store.subscriptions.waiting -= 1
        for cleanup in self._cleanups:
            cleanup()

    def wait_for_news(self, version: int, read_at: float) -> bool:
        """Sleep until there may be something newer than `version`. False if the wait is over."""
        while not self._subscription.cancelled and (now := monotonic()) < self._ends_at:
            if now >= self._count_at:
                self._count_at = self._ends_at
                self._count(seconds=self._ends_at - now)
            elif self._subscription.wait(version, read_at, self._count_at - now):
                return True
        return False

    def _count(self, seconds: float) -> None:
        store, caller = self._store, self._caller
        who, limit = caller.player or caller.counted_as, store.settings.limit_parked
        if caller.site and not caller.player and (site := store.sites.load(caller.site)):
            limit = limit_of(store, site, "parked")
        self._cleanups.append(self._wait.on_disconnect(self._subscription.cancel))
        is_present = caller.credentials.shows_presence
        free = store.rate_limits.take_waiting_slot(who, limit, seconds, shows_presence=is_present)
        self._cleanups.append(free)
