"""How far each site's webhook has come in the site's feed."""

from typing import NamedTuple

from app.domain.tasks import Task
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.tasks import Share


def webhook_task(site_id: str) -> tuple[Task, Share]:
    return Task("webhook", site_id), Share.of_site("network", site_id)


class Progress(NamedTuple):
    delivered: int  # the number of the last item that the receiver has taken
    pending: int  # the number of the last item in the post that is being tried, if it is later
    last: int  # the number of the feed's newest item
    failures: int  # in a row
    error: str | None
    now: int


class Webhooks:
    def __init__(self, client: Client) -> None:
        self._client = client

    def progress(self, site_id: str) -> Progress:
        fields = ("HMGET", keys.site(site_id), "error", "delivered", "pending", "inbox", "failures")
        (error, *counts), (seconds, micro) = self._client.pipeline([fields, ("TIME",)])
        delivered, pending, last, failures = (int(count or 0) for count in counts)
        now = int(seconds) * 1000 + int(micro) // 1000
        return Progress(delivered, pending, last, failures, error or None, now)


class WebhookWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def note_delivered(self, site_id: str, number: int) -> None:
        self._batch.set_fields(keys.site(site_id), delivered=number, failures=0, error="")

    def note_pending(self, site_id: str, number: int) -> None:
        """Remember where a post ends before it is sent, so that a retry has the same items."""
        self._batch.set_fields(keys.site(site_id), pending=number)

    def note_failed(self, site_id: str, before: Progress, error: str) -> None:
        self._batch.set_fields(keys.site(site_id), failures=before.failures + 1, error=error)

    def expect_no_new_items(self, site_id: str, before: Progress) -> None:
        self._batch.expect("HGET", keys.site(site_id), "inbox", reply=before.last or "")
