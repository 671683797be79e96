"""Waiting for a game or an inbox to change."""

from app.store.redis import keys
from app.store.redis.client import Client
from app.store.redis.pubsub import Listener, Waiter


class Subscription:
    """One request's interest in one game or inbox."""

    __slots__ = ("_channel", "_listener", "_waiter")

    def __init__(self, listener: Listener, channel: str) -> None:
        self._listener, self._channel, self._waiter = listener, channel, Waiter()

    @property
    def cancelled(self) -> bool:
        return self._waiter.cancelled

    def cancel(self) -> None:
        self._waiter.cancel()

    def wait(self, version: int, read_at: float, seconds: float) -> bool:
        """Whether something may have come after this version, before the time was up."""
        return self._listener.wait(self._waiter, self._channel, version, read_at, seconds)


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
