"""Reading a player's inbox or a site's feed, and waiting on it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.service.long_poll import Wait, Watch
from app.service.views import Json, feed_item, timestamp
from app.store import Store
from app.store.auth import Caller
from app.store.pages import NewsPage
from app.store.subscriptions import feed_topic, inbox_topic


class Reading(NamedTuple):
    since: int | None
    limit: int  # 0 asks for just the present cursor
    wait: Wait
    types: tuple[str, ...] | None = None  # only for a feed


def read(store: Store, caller: Caller, reading: Reading) -> Json:
    source = partial(store.inboxes.read, caller.id)
    page = _follow(store, caller, source, inbox_topic(caller), reading, Why.INBOX_CURSOR_AHEAD)
    return {"items": page.items, "cursor": page.cursor}


def read_feed(
    store: Store,
    caller: Caller,
    reading: Reading,
    since_at: int | None,
) -> Json:
    """Numbers repeat after a restore, so `since_at` checks that item `since` is still the same."""
    site = caller.site_id
    if reading.since and since_at is not None:
        found_at = store.feeds.time_of(site, reading.since)
        if found_at not in (None, since_at):
            raise Refusal(Why.FEED_WENT_BACK, since=reading.since)
    source = partial(store.feeds.read, site, types=reading.types)
    page = _follow(store, caller, source, feed_topic(caller), reading, Why.FEED_CURSOR_AHEAD)
    cursor_at = page.cursor_at or (store.feeds.time_of(site, page.cursor) if page.cursor else None)
    return {
        "items": list(map(feed_item, page.items)),
        "cursor": page.cursor,
        "cursor_at": None if cursor_at is None else timestamp(cursor_at),
        "has_more": page.cursor < page.version,
    }


def _follow(
    store: Store,
    caller: Caller,
    source: Callable[[int, int], NewsPage],
    topic: str,
    reading: Reading,
    cursor_ahead: Why,
) -> NewsPage:
    def page_after(since: int | None) -> NewsPage:
        page = source(since or 0, reading.limit)
        if since is not None and since > page.version:
            raise Refusal(cursor_ahead, cursor=page.version, since=since)
        if since is not None and since < page.dropped:
            raise Refusal(Why.CURSOR_EXPIRED, dropped=page.dropped)
        return page

    page = page_after(reading.since)
    if _has_news(page) or not reading.limit or not reading.wait.seconds:
        return page
    ends_at = reading.wait.ends_at()
    with Watch(store, caller, topic, reading.wait.on_disconnect) as watch:
        while not _has_news(page):
            key = page.cursor, reading.limit, reading.types
            if not (new := watch.read_next(page, key, partial(page_after, page.cursor), ends_at)):
                break
            page = new
    return page


def _has_news(page: NewsPage) -> bool:
    return bool(page.items) or page.cursor < page.version
