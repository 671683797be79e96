"""Each site's feed: the inbox items of all its players, and news of its games.

Items are stored with Palace's player ids, and get the site's external ids only when they are read.
So deleting a player erases their external id from the whole feed at once.
"""

from collections.abc import Collection, Mapping
from time import monotonic
from typing import Any, NamedTuple

from app.store.formats import codec
from app.store.pages import NewsPage
from app.store.players import Players
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Argument, Client
from app.store.redis.paging import numbered_items
from app.store.tasks import name_of, record_of
from app.store.webhooks import webhook_task

FEED_SECONDS = 3 * 86_400
MOST_SKIPPED = 20_000  # by one filtered read, so that no request runs for long

_FIRST_CHUNK, _LARGEST_CHUNK = 100, 1000

Item = dict[str, Any]


class FeedEntry(NamedTuple):
    """An item on its way into a feed. For a player's notice, `fields` are added to its own."""

    site: str
    at: int
    fields: Item
    kept: int  # the most items that this feed may hold


class Feeds:
    def __init__(self, client: Client) -> None:
        self._client, self._players = client, Players(client)

    def read(
        self, site: str, since: int, limit: int, types: Collection[str] | None = None
    ) -> NewsPage:
        """The items after `since`, or from the oldest that is kept, of the given `types`."""
        if types is None or not limit:
            return self._read(site, since, limit, None)
        page = first = self._read(site, since, chunk := max(limit, _FIRST_CHUNK), types)
        items, stop_at = first.items, max(since, first.dropped) + MOST_SKIPPED
        while len(items) < limit and page.cursor < min(page.version, stop_at):
            chunk = min(chunk * 2, _LARGEST_CHUNK)
            page = self._read(site, page.cursor, chunk, types)
            items += page.items
        if len(items) > limit:
            page = page._replace(cursor=items[limit - 1]["n"], cursor_at=items[limit - 1]["at"])
        return page._replace(items=items[:limit], dropped=first.dropped, read_at=first.read_at)

    def time_of(self, site: str, number: int) -> int | None:
        """When the item with this number was added, or None if there is no such item."""
        _, _, texts = numbered_items(self._client, feed_keys(site), number - 1, 1)
        return codec.read_feed_item(texts[number])[1]["at"] if number in texts else None

    def length(self, site: str) -> int:
        return int(self._client.execute("LLEN", keys.feed(site)))

    def _read(self, site: str, since: int, limit: int, types: Collection[str] | None) -> NewsPage:
        read_at = monotonic()
        dropped, last, texts = numbered_items(self._client, feed_keys(site), since, limit)
        stored = [(n, *codec.read_feed_item(text)) for n, text in texts.items()]
        cursor_at = stored[-1][2]["at"] if stored else None
        if types is not None and "erased" not in types:  # this only saves looking up their owners
            stored = [each for each in stored if each[2]["type"] in types]
        owners = [owner for _, owner, _ in stored]
        seated = [seat.get("player") for *_, item in stored for seat in item.get("seats", ())]
        external_ids = self._players.external_ids(filter(None, owners + seated))
        items = [_with_external_ids(*each, external_ids) for each in stored]
        wanted = [item for item in items if types is None or item["type"] in types]
        return NewsPage(wanted, max(texts, default=last), dropped, last, read_at, cursor_at)


class FeedWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def add(self, entry: FeedEntry) -> None:
        """Add an item that is in no player's inbox. Each of its `seats` has a `player` id."""
        self._batch.step("report", feed_keys(entry.site), *feed_arguments(entry, owner=None))


def feed_keys(site: str) -> list[str]:
    return [keys.site(site), keys.feed(site)]


def feed_arguments(entry: FeedEntry, owner: str | None) -> list[Argument]:
    """For `append_to_feed` in `lua/commit.lua`."""
    text = codec.write_feed_item(owner, {"at": entry.at, **entry.fields})
    task, share = webhook_task(entry.site)
    return [text, entry.at, entry.kept, FEED_SECONDS, name_of(task), record_of(task, share)]


def _with_external_ids(n: int, owner: str | None, item: Item, known: Mapping[str, str]) -> Item:
    if owner and owner not in known:
        return {"n": n, "type": "erased", "at": item["at"]}
    for seat in item.get("seats", ()):
        if "player" in seat:
            seat["external_id"] = known.get(seat.pop("player"))
    return {"n": n, **item, **({"external_id": known[owner]} if owner else {})}
