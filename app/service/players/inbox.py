"""Reading a player's inbox or a site's feed, and waiting on it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.service.long_poll import LongPoll, Wait, wait_until
from app.service.views import Json, feed_item
from app.store import Store
from app.store.auth import Caller
from app.store.inbox import InboxPage
from app.store.subscriptions import Subscription


class Reading(NamedTuple):
    since: int | None
    limit: int  # 0 asks for just the present cursor
    wait: Wait


def read(store: Store, caller: Caller, reading: Reading) -> Json:
    source, subscription = (
        partial(store.inboxes.read, caller.id),
        store.subscriptions.to_inbox(caller),
    )
    return _follow(store, caller, source, subscription, reading, Why.INBOX_CURSOR_AHEAD)


def read_feed(store: Store, caller: Caller, reading: Reading) -> Json:
    source = partial(store.inboxes.read_feed, caller.site_id)
    subscription = store.subscriptions.to_feed(caller)
    news = _follow(store, caller, source, subscription, reading, Why.FEED_CURSOR_AHEAD)
    return news | {"items": list(map(feed_item, news["items"]))}


def _follow(
    store: Store,
    caller: Caller,
    source: Callable[[int, int], InboxPage],
    subscription: Subscription,
    reading: Reading,
    cursor_ahead: Why,
) -> Json:
    def page_after(since: int | None) -> InboxPage:
        page = source(since or 0, reading.limit)
        if since is not None and since > page.version:
            raise Refusal(cursor_ahead, cursor=page.version, since=since)
        if since is not None and since < page.dropped:
            raise Refusal(Why.CURSOR_EXPIRED, dropped=page.dropped)
        return page

    def read_again(old: InboxPage) -> InboxPage:
        store.auth.authenticate(caller.credentials, counted=False)
        return page_after(old.version)

    page = page_after(reading.since)
    if reading.limit and reading.wait.seconds:
        long_poll = LongPoll(store, caller, subscription, reading.wait)
        page = wait_until(lambda page: bool(page.items), page, read_again, long_poll)
    return {"items": page.items, "cursor": page.items[-1]["n"] if page.items else page.version}
