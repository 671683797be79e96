"""All of Redis, behind methods in the game's words.

Read through a `Store`. Write through a `UnitOfWork`, which makes all of its changes or none.
"""

from collections.abc import Sequence

from app.settings import Settings
from app.store.auth import Auth
from app.store.capacity import Capacity
from app.store.coaching import Coaching, CoachingWriter
from app.store.dormant import DormantPlayers, DormantWriter
from app.store.expiry import Expiry, ExpiryWriter
from app.store.friends import Friends, FriendWriter
from app.store.games import Games, GameWriter
from app.store.history import History, HistoryWriter
from app.store.idempotency import IdempotencyKeys, IdempotencyWriter
from app.store.inbox import Inboxes, InboxWriter
from app.store.jobs import Jobs
from app.store.players import Players, PlayerWriter
from app.store.presence import Presence
from app.store.quick import QuickTables, QuickWriter
from app.store.rate_limits import RateLimits
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.schedule import Schedule, ScheduleWriter
from app.store.sites import Sites, SiteWriter
from app.store.subscriptions import Subscriptions
from app.store.webhooks import Webhooks, WebhookWriter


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
        self.schedule = Schedule(client)
        self.expiry = Expiry(client)
        self.dormant = DormantPlayers(client)
        self.capacity = Capacity(client)
        self.quick = QuickTables(client)
        self.presence = Presence(client)
        self.history = History(client)
        self.coaching = Coaching(client)
        self.sites = Sites(client)
        self.webhooks = Webhooks(client)
        self.jobs = Jobs(client)

    def now(self) -> int:
        """Redis's clock."""
        seconds, micro = self._client.execute("TIME")
        return int(seconds) * 1000 + int(micro) // 1000

    def begin(self) -> "UnitOfWork":
        return UnitOfWork(self, Batch(self._client))

    def commit_chores(self, works: Sequence["UnitOfWork"]) -> list[bool]:
        """A worker's commits, each by itself but all in one round trip. False for a conflict."""
        batches = [work._batch for work in works]
        made = Batch.commit_chores(self._client, batches)
        if any(batch.rang for batch in batches):
            self.jobs.enqueue()
        return made


class UnitOfWork:
    """Its writers are made when they are asked for, since a move needs only a few."""

    def __init__(self, store: Store, batch: Batch) -> None:
        self.store, self.settings, self._batch = store, store.settings, batch
        self.games = GameWriter(batch)
        self.inboxes = InboxWriter(batch)
        self.schedule = ScheduleWriter(batch)

    @property
    def players(self) -> PlayerWriter:
        return PlayerWriter(self._batch)

    @property
    def friends(self) -> FriendWriter:
        return FriendWriter(self._batch)

    @property
    def idempotency_keys(self) -> IdempotencyWriter:
        return IdempotencyWriter(self._batch)

    @property
    def expiry(self) -> ExpiryWriter:
        return ExpiryWriter(self._batch)

    @property
    def dormant(self) -> DormantWriter:
        return DormantWriter(self._batch)

    @property
    def sites(self) -> SiteWriter:
        return SiteWriter(self._batch)

    @property
    def webhooks(self) -> WebhookWriter:
        return WebhookWriter(self._batch)

    @property
    def quick(self) -> QuickWriter:
        return QuickWriter(self._batch)

    @property
    def history(self) -> HistoryWriter:
        return HistoryWriter(self._batch)

    @property
    def coaching(self) -> CoachingWriter:
        return CoachingWriter(self._batch)

    def commit(self) -> None:
        """Raises `Conflict`, and changes nothing, if something that was read has changed."""
        self._batch.commit()
        if self._batch.rang:
            self.store.jobs.enqueue()
