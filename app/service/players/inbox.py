"""Reading a player's inbox or a site's feed, and waiting on it."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.service.long_poll import LongPoll, Wait, wait_until
from app.service.views import Json, feed_item, timestamp
from app.store import Store
from app.store.auth import Caller
from app.store.pages import NewsPage
from app.store.subscriptions import Subscription


class Reading(NamedTuple):
    since: int | None
    limit: int  # 0 asks for just the present cursor
    wait: Wait


def read(store: Store, caller: Caller, reading: Reading) -> Json:
    source = partial(store.inboxes.read, caller.id)
    subscription = store.subscriptions.to_inbox(caller)
    page = _follow(store, caller, source, subscription, reading, Why.INBOX_CURSOR_AHEAD)
    return {"items": page.items, "cursor": page.cursor}


def read_feed(
    store: Store,
    caller: Caller,
    reading: Reading,
    types: Collection[str] | None,
    since_at: int | None,
) -> Json:
    """Numbers repeat after a restore, so `since_at` checks that item `since` is still the same."""
    site = caller.site_id
    if reading.since and since_at is not None:
        found_at = store.feeds.time_of(site, reading.since)
        if found_at not in (None, since_at):
            raise Refusal(Why.FEED_WENT_BACK, since=reading.since)
    source = partial(store.feeds.read, site, types=types)
    subscription = store.subscriptions.to_feed(caller)
    page = _follow(store, caller, source, subscription, reading, Why.FEED_CURSOR_AHEAD)
    cursor_at = store.feeds.time_of(site, page.cursor) if page.cursor else None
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
    subscription: Subscription,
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

    def read_again(old: NewsPage) -> NewsPage:
        store.auth.authenticate(caller.credentials, counted=False)
        return page_after(old.cursor)

    def has_news(page: NewsPage) -> bool:
        return bool(page.items) or page.cursor < page.version

    page = page_after(reading.since)
    if not reading.limit or not reading.wait.seconds:
        return page
    long_poll = LongPoll(store, caller, subscription, reading.wait)
    return wait_until(has_news, page, read_again, long_poll)
