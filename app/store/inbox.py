"""Numbered news: each player's inbox, and each site's feed of all its players' inboxes."""

from time import monotonic
from typing import Any, NamedTuple

import orjson

from app.domain.notices import Notice
from app.store.formats import codec, records
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Argument, Client
from app.store.redis.scripts import Script
from app.store.tasks import name_of, record_of
from app.store.webhooks import webhook_task

KEPT = 1000
FEED_SECONDS = 3 * 86_400

_READ = Script("inbox", even_if_full=True)


class InboxPage(NamedTuple):
    items: list[dict[str, Any]]
    dropped: int  # the number of the last item that is no longer kept
    version: int  # the number of the newest item
    read_at: float  # this process's monotonic clock, just before the read


class FeedEntry(NamedTuple):
    """Whose feed an item goes to, and what it has there besides its own fields."""

    site: str
    at: int
    fields: dict[str, Any]


class Allowance(NamedTuple):
    """A limit on one sender's items, so that nobody can flood another player's inbox."""

    sender: str
    kind: str
    per_hour: int


class Inboxes:
    def __init__(self, client: Client) -> None:
        self._client = client

    def read(self, player: str, since: int, limit: int) -> InboxPage:
        """The items after `since`, or from the oldest that is kept."""
        return self._read([keys.player(player), keys.inbox(player)], since, limit)

    def read_feed(self, site: str, since: int, limit: int) -> InboxPage:
        return self._read([keys.site(site), keys.feed(site)], since, limit)

    def _read(self, key_names: list[str], since: int, limit: int) -> InboxPage:
        read_at = monotonic()
        dropped, last, texts = self._client.run(_READ, key_names, [since, limit])
        numbered = enumerate(texts, max(since, dropped) + 1)
        items = [{"n": n, **codec.read_notice(text)} for n, text in numbered]
        return InboxPage(items, dropped, last, read_at)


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
            key_names += _feed_keys(feed)
            arguments += self._feed_arguments(feed, notice.type, records.fields_of(notice))
        self._batch.step("deliver", key_names, *arguments)

    def report(self, kind: str, feed: FeedEntry) -> None:
        """Add an item to a site's feed that is in no player's inbox."""
        self._batch.step("report", _feed_keys(feed), *self._feed_arguments(feed, kind, {}))

    def _feed_arguments(self, feed: FeedEntry, kind: str, fields: dict[str, Any]) -> list[Argument]:
        item = orjson.dumps({"at": feed.at, "type": kind, **fields, **feed.fields})
        task, share = webhook_task(feed.site)
        kept = self._batch.client.settings.feed_items
        return [item, feed.at, kept, FEED_SECONDS, name_of(task), record_of(task, share)]


def _feed_keys(feed: FeedEntry) -> list[str]:
    return [keys.site(feed.site), keys.feed(feed.site)]
