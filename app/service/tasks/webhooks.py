"""The `webhook` task: posting a site's feed to its receiver, in order and at least once."""

from datetime import UTC, datetime

import orjson
from standardwebhooks.webhooks import Webhook

from app import logs
from app.domain.site import Site
from app.service.sites import receiver
from app.service.tasks.run import TaskRun
from app.service.views import Json, feed_item

# Longer than any post can take, so that no other worker starts a second one meanwhile.
LEASE_MS = (receiver.ANSWER_SECONDS + 5) * 1000


async def deliver(run: TaskRun) -> None:
    store, site_id = run.store, run.task.subject
    while (site := store.sites.load(site_id)) and site.webhook:
        progress = store.webhooks.progress(site_id)
        if not (items := store.inboxes.read_feed(site_id, progress.delivered, 1).items):
            run.work.webhooks.expect_no_new_items(site_id, progress)
            return
        item = items[0]
        if lost := item["n"] - progress.delivered - 1:
            logs.repeating(
                "webhook_items_lost", f"The feed of site {site_id} ran over.", items=lost
            )
        if error := await receiver.post(
            site.webhook, *_signed(site, feed_item(item), progress.now)
        ):
            logs.warning("webhook_failed", site_id=site_id, error=error)
            run.work.webhooks.note_failed(site_id, progress, error)
            run.retry_later()
            return
        run.work.webhooks.note_delivered(site_id, item["n"])
        run.checkpoint(store.now() + LEASE_MS)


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
