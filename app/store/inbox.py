"""Each player's inbox: a numbered list of their latest news."""

from time import monotonic
from typing import NamedTuple

from app.domain.notices import Notice
from app.store.feed import FeedEntry, feed_arguments, feed_keys
from app.store.formats import codec
from app.store.pages import NewsPage
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Argument, Client
from app.store.redis.paging import numbered_items

KEPT = 1000


class Allowance(NamedTuple):
    """A limit on one sender's items, so that nobody can flood another player's inbox."""

    sender: str
    kind: str
    per_hour: int


class Inboxes:
    def __init__(self, client: Client) -> None:
        self._client = client

    def read(self, player: str, since: int, limit: int) -> NewsPage:
        """The items after `since`, or from the oldest that is kept."""
        read_at = monotonic()
        key_names = [keys.player(player), keys.inbox(player)]
        dropped, last, texts = numbered_items(self._client, key_names, since, limit)
        items = [{"n": n, **codec.read_notice(text)} for n, text in texts.items()]
        return NewsPage(items, max(texts, default=last), dropped, last, read_at)


class InboxWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def deliver(
        self,
        player: str,
        notice: Notice,
        feed: FeedEntry | None,
        allowance: Allowance | None = None,
    ) -> None:
        """Add an item to a player's inbox. Nothing happens if the player has been deleted."""
        seconds = self._batch.client.settings.ended_ttl_seconds
        key_names = [keys.player(player), keys.inbox(player)]
        arguments: list[Argument] = [codec.write_notice(notice), KEPT, seconds]
        arguments.append(allowance.per_hour if allowance else 0)
        if allowance and allowance.per_hour:
            key_names.append(keys.limit(allowance.kind, f"{allowance.sender}:{player}"))
        if feed:
            key_names += feed_keys(feed.site)
            fields = {"type": notice.type, **vars(notice), **feed.fields}
            arguments += feed_arguments(feed._replace(fields=fields), owner=player)
        self._batch.step("deliver", key_names, *arguments)
