"""Waiting for a game or an inbox to change."""

from time import monotonic

from gevent.event import Event

from app.store.auth import Caller
from app.store.redis import keys
from app.store.redis.client import Client
from app.store.redis.pubsub import Listener


class Subscription:
    """One request's interest in one game or inbox."""

    __slots__ = ("_caller", "_cancelled", "_has_waited", "_listener", "_name", "_woken")

    def __init__(self, listener: Listener, channel: str, caller: Caller) -> None:
        self._listener, self._name, self._has_waited = listener, channel, False
        self._woken, self._cancelled = Event(), False
        self._caller = caller

    @property
    def cancelled(self) -> bool:
        return self._cancelled or self._listener.stopping

    def cancel(self) -> None:
        """End the wait for good: the client has hung up."""
        self._cancelled = True
        self._woken.set()

    def wait(self, version: int, read_at: float, seconds: float) -> bool:
        """Sleep until there may be something newer than `version`. False if the wait ran out."""
        channel = self._listener.channel(self._name)
        has_news = channel.version > version and channel.heard_at >= read_at
        if has_news or self._missed_revocation(read_at):
            return True
        if self.cancelled:
            return False
        self._woken.clear()
        channel.waiters[self._woken] = version
        waiters_of = self._listener.waiters_of
        for owner in self._owners():
            waiters_of.setdefault(owner, set()).add(self._woken)
        try:
            return bool(self._woken.wait(seconds)) and not self.cancelled
        finally:
            del channel.waiters[self._woken]
            channel.used_at = monotonic()
            for owner in self._owners():
                waiters_of[owner].remove(self._woken)
                if not waiters_of[owner]:
                    del waiters_of[owner]

    def _owners(self) -> list[str]:
        return [each for each in (self._caller.player, self._caller.site) if each]

    def _missed_revocation(self, read_at: float) -> bool:
        """Whether anyone's access was revoked between this request's read and its first wait.

        The request was not registered as a waiter then, so the message could not wake it.
        """
        was_waiting, self._has_waited = self._has_waited, True
        return not was_waiting and self._listener.revoked_at >= read_at


class Subscriptions:
    def __init__(self, client: Client) -> None:
        self._listener = Listener(client)
        self.waiting = 0  # how many requests of this process are in a long poll

    def to_game(self, caller: Caller, game_id: str) -> Subscription:
        return Subscription(self._listener, keys.game(game_id), caller)

    def to_inbox(self, caller: Caller) -> Subscription:
        return Subscription(self._listener, keys.inbox(caller.id), caller)

    def to_feed(self, caller: Caller) -> Subscription:
        return Subscription(self._listener, keys.feed(caller.site_id), caller)

    def cancel_all(self) -> None:
        """End every wait now, and any later one at once."""
        self._listener.stop()
