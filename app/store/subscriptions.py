"""Waiting for a game or an inbox to change."""

from time import monotonic

from gevent.event import Event

from app.store.redis import keys
from app.store.redis.client import Client
from app.store.redis.pubsub import Listener


class Subscription:
    """One request's interest in one game or inbox."""

    __slots__ = ("_cancelled", "_listener", "_name", "_woken")

    def __init__(self, listener: Listener, channel: str) -> None:
        self._listener, self._name = listener, channel
        self._woken, self._cancelled = Event(), False

    @property
    def cancelled(self) -> bool:
        return self._cancelled or self._listener.stopping

    def cancel(self) -> None:
        """End the wait for good: the client has hung up."""
        self._cancelled = True
        self._woken.set()

    def wait(self, version: int, read_at: float, seconds: float) -> bool:
        """Whether something may have come after this version, before the time was up."""
        channel = self._listener.channel(self._name)
        if channel.version > version and channel.heard_at >= read_at:
            return True
        if self.cancelled:
            return False
        self._woken.clear()
        channel.waiters[self._woken] = version
        try:
            return bool(self._woken.wait(seconds)) and not self.cancelled
        finally:
            del channel.waiters[self._woken]
            channel.used_at = monotonic()


class Subscriptions:
    def __init__(self, client: Client) -> None:
        self._listener = Listener(client)
        self.waiting = 0  # how many requests of this process are in a long poll

    def to_game(self, game_id: str) -> Subscription:
        return Subscription(self._listener, keys.game(game_id))

    def to_inbox(self, player: str) -> Subscription:
        return Subscription(self._listener, keys.inbox(player))

    def cancel_all(self) -> None:
        """End every wait now, and any later one at once."""
        self._listener.stop()
