"""Reading the inbox, and waiting on it."""

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.service.long_poll import LongPoll, Wait
from app.service.views import Json
from app.store import Store
from app.store.auth import Caller
from app.store.inbox import InboxPage


def read(store: Store, caller: Caller, since: int | None, limit: int, wait: Wait) -> Json:
    page = _page(store, caller, since, limit)
    if not page.items and wait.seconds:
        with LongPoll(store, caller, store.subscriptions.to_inbox(caller.id), wait) as poll:
            while not page.items and poll.wait_for_news(page.last, page.read_at):
                store.auth.authenticate(caller.credentials, counted=False)  # it may be revoked
                page = _page(store, caller, page.last, limit)
    return {"items": page.items, "cursor": page.items[-1]["n"] if page.items else page.last}


def _page(store: Store, caller: Caller, since: int | None, limit: int) -> InboxPage:
    page = store.inboxes.read(caller.id, since or 0, limit)
    if since is not None and since > page.last:
        raise Refusal(Why.INBOX_CURSOR_AHEAD, cursor=page.last, since=since)
    if since is not None and since < page.dropped:
        raise Refusal(Why.CURSOR_EXPIRED, dropped=page.dropped)
    return page
