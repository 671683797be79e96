"""The `webhook` task: posting a site's feed to its receiver, in order and at least once."""

import asyncio
from datetime import UTC, datetime
from hashlib import sha256

import orjson
from standardwebhooks.webhooks import Webhook

from app import logs
from app.domain.site import Site
from app.service.sites import receiver
from app.service.tasks.run import TaskRun
from app.service.views import Json, feed_item
from app.store import Store
from app.store.webhooks import Progress

# Each post starts with a new lease that outlasts it. So no other worker can start a second post
# meanwhile, even if this one cannot reach Redis.
LEASE_MS = (receiver.ANSWER_SECONDS + 5) * 1000


async def deliver(run: TaskRun) -> None:
    store, site_id = run.store, run.task.subject
    while (site := store.sites.load(site_id)) and (url := site.active_webhook):
        progress = store.webhooks.progress(site_id)
        if progress.delivered >= progress.last:
            run.work.webhooks.expect_no_new_items(site_id, progress)
            return
        items, through = _next_post(store, site, progress)
        if items:
            run.work.webhooks.note_pending(site_id, through)
            run.checkpoint(progress.now + LEASE_MS)
            headers, body = _signed(site, items, progress.now)
            if failure := await receiver.post(store.settings, url, headers, body):
                _note_failure(run, site, progress, failure)
                return
        run.work.webhooks.note_delivered(site_id, through)
        run.note_progress()
        run.checkpoint(store.now() + LEASE_MS)
        await asyncio.sleep(0)  # other sites get their turn even if nothing was posted


def _next_post(store: Store, site: Site, progress: Progress) -> tuple[list[Json], int]:
    """The items to post, and the number up to which the feed is done once they are delivered."""
    settings = site.settings
    page = store.feeds.read(
        site.id, progress.delivered, settings.webhook_batch, settings.webhook_types
    )
    if (lost := page.dropped - progress.delivered) > 0:
        logs.repeating("webhook_items_lost", f"The feed of site {site.id} ran over.", items=lost)
    is_retry = progress.pending > max(progress.delivered, page.dropped)
    through = min(progress.pending, page.cursor) if is_retry else page.cursor
    return [feed_item(item) for item in page.items if item["n"] <= through], through


def _note_failure(run: TaskRun, site: Site, progress: Progress, failure: receiver.Failure) -> None:
    # If the site has changed during the post, this conflicts, and the task runs again at once.
    run.work.sites.expect_unchanged(site)
    run.work.webhooks.note_failed(site.id, progress, failure.error)
    if failure.is_gone:
        logs.warning("webhook_stopped", site_id=site.id, error=failure.error)
        run.work.sites.save(site, site._replace(webhook_stopped=True))
    else:
        logs.warning("webhook_failed", site_id=site.id, error=failure.error)
        run.retry_later(at_least_ms=int(failure.retry_after * 1000))


def _signed(site: Site, items: list[Json], now: int) -> tuple[dict[str, str], bytes]:
    is_batch = site.settings.webhook_batch > 1
    body = orjson.dumps({"type": "batch", "items": items} if is_batch else items[0])
    # Item numbers repeat after a restore, and an erasure changes a body. A hash of the body can
    # never name two different ones.
    message_id = f"msg_{site.id}_{sha256(body).hexdigest()[:32]}"
    sent_at = datetime.fromtimestamp(now // 1000, UTC)
    signatures = [
        Webhook(secret).sign(message_id, sent_at, body.decode())
        for secret in site.webhook_secrets(now)
    ]
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(now // 1000),
        "webhook-signature": " ".join(signatures),
    }
    return headers, body
