"""Everything that reads or writes Redis. Other layers see no keys and no commands.

Read through a `Store`. Write through a `UnitOfWork`, which makes all of its changes or none.
"""

from collections.abc import Sequence

from app.settings import Settings
from app.store.auth import Auth
from app.store.capacity import Capacity
from app.store.coaching import Coaching, CoachingWriter
from app.store.dormant import DormantPlayers, DormantWriter
from app.store.entrants import Entrants, EntrantWriter
from app.store.expiry import Expiry, ExpiryWriter
from app.store.feed import Feeds, FeedWriter
from app.store.friends import Friends, FriendWriter
from app.store.games import Games, GameWriter
from app.store.history import History, HistoryWriter
from app.store.idempotency import IdempotencyKeys, IdempotencyWriter
from app.store.inbox import Inboxes, InboxWriter
from app.store.jobs import Jobs
from app.store.migration import Migration, MigrationWriter
from app.store.players import Players, PlayerWriter
from app.store.presence import Presence
from app.store.quick import QuickTables, QuickWriter
from app.store.rate_limits import RateLimits
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.rounds import Rounds, RoundWriter
from app.store.site_games import SiteGames, SiteGameWriter
from app.store.sites import Sites, SiteWriter
from app.store.subscriptions import Subscriptions
from app.store.tasks import Tasks, TaskWriter
from app.store.tournaments import Tournaments, TournamentWriter
from app.store.waiting_room import WaitingRoom
from app.store.webhooks import Webhooks, WebhookWriter


class Store:
    """Each process has one store. It holds connections, but never a game's state."""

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
        self.tasks = Tasks(client)
        self.migration = Migration(client)
        self.expiry = Expiry(client)
        self.dormant = DormantPlayers(client)
        self.capacity = Capacity(client)
        self.quick = QuickTables(client)
        self.presence = Presence(client)
        self.waiting_room = WaitingRoom(settings, self.presence)
        self.history = History(client)
        self.coaching = Coaching(client)
        self.sites = Sites(client)
        self.site_games = SiteGames(client)
        self.feeds = Feeds(client)
        self.webhooks = Webhooks(client)
        self.tournaments = Tournaments(client)
        self.entrants = Entrants(client)
        self.rounds = Rounds(client)
        self.jobs = Jobs(client)

    def now(self) -> int:
        """Redis's clock."""
        seconds, micro = self._client.execute("TIME")
        return int(seconds) * 1000 + int(micro) // 1000

    def begin(self, *, even_if_full: bool = False) -> "UnitOfWork":
        """A full Redis refuses a commit, unless it is `even_if_full`."""
        return UnitOfWork(self, Batch(self._client, even_if_full=even_if_full))

    def commit_each(self, works: Sequence["UnitOfWork"]) -> list[Exception | None]:
        """Make a worker's commits in one round trip. Returns the error of each, or None.

        A full Redis accepts these, since they include the deletions that make room. They do not
        wait for replicas: if a failover loses one, its task is still there to be run again.
        """
        batches = [work._batch for work in works]
        errors = Batch.commit_each(self._client, batches)
        if any(batch.needs_a_job for batch in batches):
            self.jobs.enqueue()
        return errors


class UnitOfWork:
    """The conditions and writes of one commit.

    Most writers are only made when they are used, since a move needs few of them.
    """

    def __init__(self, store: Store, batch: Batch) -> None:
        self.store, self.settings, self._batch = store, store.settings, batch
        self.games = GameWriter(batch)
        self.inboxes = InboxWriter(batch)
        self.tasks = TaskWriter(batch)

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
    def site_games(self) -> SiteGameWriter:
        return SiteGameWriter(self._batch)

    @property
    def feeds(self) -> FeedWriter:
        return FeedWriter(self._batch)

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

    @property
    def tournaments(self) -> TournamentWriter:
        return TournamentWriter(self._batch)

    @property
    def entrants(self) -> EntrantWriter:
        return EntrantWriter(self._batch)

    @property
    def rounds(self) -> RoundWriter:
        return RoundWriter(self._batch)

    @property
    def migration(self) -> MigrationWriter:
        return MigrationWriter(self._batch, self.store.jobs)

    def commit(self) -> None:
        """Raises `Conflict`, and changes nothing, if something that was read has changed."""
        self._batch.commit()
        if self._batch.needs_a_job:
            self.store.jobs.enqueue()
