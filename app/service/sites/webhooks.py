"""Delivering a site's feed to its webhook: in order, and each item at least once."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import NamedTuple

import orjson
from standardwebhooks.webhooks import Webhook

from app import logs
from app.domain.site import Site
from app.service.views import Json, feed_item
from app.store import Store

_LONGEST_PAUSE_SECONDS = 300

Post = Callable[[str, dict[str, str], bytes], Awaitable[str | None]]
"""Takes an address, headers and a body. Gives what went wrong, or None."""


class Lag(NamedTuple):
    items_behind: int
    seconds_behind: float
    failures: int
    last_error: str | None


def lag(store: Store, site: Site) -> Lag:
    progress = store.webhooks.progress(site.id)
    page = store.inboxes.read_feed(site.id, progress.delivered, 1)
    if not page.items:
        return Lag(0, 0, progress.failures, progress.error)
    oldest = page.items[0]
    seconds = max(0, progress.now - oldest["at"]) / 1000
    return Lag(page.last - oldest["n"] + 1, seconds, progress.failures, progress.error)


async def deliver_next(store: Store, site_id: str, post: Post) -> bool:
    """False when there is no more to do for now. The caller holds the site's lease."""
    site, progress, work = (
        store.sites.load(site_id),
        store.webhooks.progress(site_id),
        store.begin(),
    )
    items = store.inboxes.read_feed(site_id, progress.delivered, 1).items
    if not site or not site.webhook or not items:
        work.webhooks.rest(site_id, progress)
        return store.commit_chores([work]) == [False]
    item = items[0]
    if lost := item["n"] - progress.delivered - 1:
        logs.repeating("webhook_items_lost", f"The feed of site {site_id} ran over.", items=lost)
    error = await post(site.webhook, *_signed(site, feed_item(item), progress.now))
    if error is None:
        work.webhooks.note_delivered(site_id, progress, item["n"])
    else:
        pause = min(_LONGEST_PAUSE_SECONDS, 2 ** min(progress.failures, 20))
        logs.warning("webhook_failed", site_id=site_id, error=error, retry_seconds=pause)
        work.webhooks.note_failed(site_id, progress, error, store.now() + pause * 1000)
    return store.commit_chores([work]) == [True] and error is None


def _signed(site: Site, item: Json, now: int) -> tuple[dict[str, str], bytes]:
    body, message_id, seconds = orjson.dumps(item), f"msg_{site.id}_{item['n']}", now // 1000
    sent_at = datetime.fromtimestamp(seconds, UTC)
    signatures = [
        Webhook(secret).sign(message_id, sent_at, body.decode())
        for secret in site.webhook_secrets(now)
    ]
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": " ".join(signatures),
    }
    return headers, body
