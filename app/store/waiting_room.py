"""The places for waiting requests in one API process, and who holds them."""

from collections import Counter
from contextlib import suppress

import gevent

from app.domain.errors import RateLimited, Why
from app.settings import Settings
from app.store.auth import Caller
from app.store.errors import Outage, Unavailable
from app.store.presence import Presence
from app.store.subscriptions import Subscription

# The rest of a process's connections are kept for requests that do not wait, such as /healthz.
_SHARE_OF_CONNECTIONS = 0.8


class WaitingRoom:
    def __init__(self, settings: Settings, presence: Presence) -> None:
        self._settings, self._presence = settings, presence
        self._worlds: dict[str | None, dict[Subscription, None]] = {}  # the longest waiting first
        self._held_by: Counter[str] = Counter()
        self._taken = 0
        self._marker: gevent.Greenlet[[], None] | None = None

    def enter(self, subscription: Subscription, limit: int) -> None:
        """Take a place. `limit` is how many this caller may hold, or 0 for any number."""
        caller = subscription.caller
        if limit and self._held_by[_holder(caller)] >= limit:
            raise RateLimited(Why.TOO_MANY_WAITING, limit=limit, seconds=1)
        if self._taken >= self._settings.max_connections * _SHARE_OF_CONNECTIONS:
            self._make_room_for(caller.site)
        self._worlds.setdefault(caller.site, {})[subscription] = None
        self._held_by[_holder(caller)] += 1
        self._taken += 1
        if self._marker is None:
            self._marker = gevent.spawn(self._keep_players_present)

    def leave(self, subscription: Subscription) -> None:
        """Give the place back. It may have been taken away already."""
        site, holder = subscription.caller.site, _holder(subscription.caller)
        if subscription not in self._worlds.get(site, ()):
            return
        del self._worlds[site][subscription]
        self._held_by[holder] -= 1
        self._taken -= 1
        if not self._worlds[site]:
            del self._worlds[site]
        if not self._held_by[holder]:
            del self._held_by[holder]

    def _make_room_for(self, site: str | None) -> None:
        """End the oldest wait of the world that holds the most places, if that is fairer."""
        largest = max(self._worlds.values(), key=len)
        if len(largest) <= len(self._worlds.get(site, ())) + 1:
            raise Unavailable(Outage.NO_ROOM_TO_WAIT)
        oldest = next(iter(largest))
        self.leave(oldest)
        oldest.cancel()

    def _keep_players_present(self) -> None:
        """A player who is waiting makes no new requests, but is still here."""
        while True:
            gevent.sleep(self._settings.absent_seconds / 4)
            callers = [each.caller for world in self._worlds.values() for each in world]
            players = {c.player for c in callers if c.player and c.credentials.shows_presence}
            with suppress(Unavailable):
                self._presence.mark(list(players))


def _holder(caller: Caller) -> str:
    return caller.player or caller.counted_as
