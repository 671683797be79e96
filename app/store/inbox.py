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

KEPT = 1000
FEED_SECONDS = 3 * 86_400

_READ = Script("inbox", even_if_full=True)


class InboxPage(NamedTuple):
    items: list[dict[str, Any]]
    dropped: int  # the number of the last item that is no longer kept
    last: int  # the number of the newest item
    read_at: float


class FeedEntry(NamedTuple):
    """Whose feed an item goes to, and what it has there besides its own fields."""

    site: str
    at: int
    fields: dict[str, Any]


class Allowance(NamedTuple):
    """Keeps a stranger from pushing a player's news out of their inbox."""

    sender: str
    kind: str
    an_hour: int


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
        """Does nothing if the player is deleted."""
        seconds = self._batch.client.settings.ended_ttl_seconds
        key_names = [keys.player(player), keys.inbox(player)]
        arguments: list[Argument] = [codec.write_notice(notice), KEPT, seconds]
        arguments.append(allowance.an_hour if allowance else 0)
        if allowance and allowance.an_hour:
            key_names.append(keys.limit(allowance.kind, f"{allowance.sender}:{player}"))
        if feed:
            key_names += _feed_keys(feed)
            arguments += self._feed_arguments(feed, notice.type, records.fields_of(notice))
        self._batch.step("deliver", key_names, *arguments)

    def report(self, kind: str, feed: FeedEntry) -> None:
        """An item for the site alone."""
        self._batch.step("report", _feed_keys(feed), *self._feed_arguments(feed, kind, {}))

    def _feed_arguments(self, feed: FeedEntry, kind: str, fields: dict[str, Any]) -> list[Argument]:
        item = orjson.dumps({"at": feed.at, "type": kind, **fields, **feed.fields})
        return [item, feed.site, feed.at, self._batch.client.settings.feed_items, FEED_SECONDS]


def _feed_keys(feed: FeedEntry) -> list[str]:
    return [keys.site(feed.site), keys.feed(feed.site), keys.WEBHOOKS]
