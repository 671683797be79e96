"""All of Redis, behind methods in the game's words.

Read through a `Store`. Write through a `UnitOfWork`, which makes all of its changes or none.
"""

from app.settings import Settings
from app.store.auth import Auth
from app.store.friends import Friends, FriendWriter
from app.store.games import Games, GameWriter
from app.store.idempotency import IdempotencyKeys, IdempotencyWriter
from app.store.inbox import Inboxes, InboxWriter
from app.store.jobs import Jobs, JobWriter
from app.store.players import Players, PlayerWriter
from app.store.rate_limits import RateLimits
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.subscriptions import Subscriptions


class Store:
    """One for each process. It holds connections, and never a game's state."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._client = client = Client(settings)
        self.auth = Auth(client)
        self.rate_limits = RateLimits(client)
        self.games = Games(client)
        self.players = Players(client)
        self.friends = Friends(client)
        self.inboxes = Inboxes(client)
        self.idempotency_keys = IdempotencyKeys(client)
        self.subscriptions = Subscriptions(client)
        self.jobs = Jobs(client)

    def begin(self) -> "UnitOfWork":
        return UnitOfWork(Batch(self._client), self.jobs)


class UnitOfWork:
    def __init__(self, batch: Batch, jobs: Jobs) -> None:
        self.settings = batch.client.settings
        self._batch = batch
        self.games = GameWriter(batch)
        self.players = PlayerWriter(batch)
        self.friends = FriendWriter(batch)
        self.inboxes = InboxWriter(batch)
        self.idempotency_keys = IdempotencyWriter(batch)
        self.jobs = JobWriter(batch, jobs)

    def commit(self) -> None:
        """Raises `Conflict`, and changes nothing, if something that was read has changed."""
        self._batch.commit()
