"""How far each site's webhook has come in its feed, and when it is next tried."""

from typing import NamedTuple

from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.scripts import Script

LEASE_MS = 4000

_CLAIM = Script("claim_webhooks", uses=["time", "limits"], even_if_full=True)


class Progress(NamedTuple):
    delivered: int  # the number of the last item that the receiver has taken
    last: int  # the number of the feed's newest item
    failures: int  # in a row
    error: str | None
    now: int


class Webhooks:
    def __init__(self, client: Client) -> None:
        self._client = client

    def claim(self, held: list[str]) -> list[str]:
        """Renew the lease on the sites in hand, and take one on those that are due."""
        sites: list[str] = self._client.run(_CLAIM, [keys.WEBHOOKS], [LEASE_MS, *held])
        return sites

    def progress(self, site_id: str) -> Progress:
        fields = ("HMGET", keys.site(site_id), "error", "delivered", "inbox", "failures")
        (error, *counts), (seconds, micro) = self._client.pipeline([fields, ("TIME",)])
        delivered, last, failures = (int(count or 0) for count in counts)
        now = int(seconds) * 1000 + int(micro) // 1000
        return Progress(delivered, last, failures, error or None, now)


class WebhookWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def start(self, site_id: str, after: int) -> None:
        """Deliver from the item after this one, without waiting out any earlier failure."""
        self._batch.set_fields(keys.site(site_id), delivered=after, failures=0, error="")
        self._batch.write("ZADD", keys.WEBHOOKS, 0, site_id)

    def stop(self, site_id: str) -> None:
        self._batch.write("ZREM", keys.WEBHOOKS, site_id)

    def note_delivered(self, site_id: str, before: Progress, number: int) -> None:
        self._expect(site_id, before)
        self._batch.set_fields(keys.site(site_id), delivered=number, failures=0, error="")

    def note_failed(self, site_id: str, before: Progress, error: str, retry_at: int) -> None:
        self._expect(site_id, before)
        self._batch.set_fields(keys.site(site_id), failures=before.failures + 1, error=error)
        self._batch.write("ZADD", keys.WEBHOOKS, "XX", retry_at, site_id)

    def rest(self, site_id: str, before: Progress) -> None:
        """Until the next item, provided that none has come meanwhile."""
        self._batch.expect("HGET", keys.site(site_id), "inbox", reply=before.last or "")
        self.stop(site_id)

    def _expect(self, site_id: str, before: Progress) -> None:
        self._batch.expect("HGET", keys.site(site_id), "delivered", reply=before.delivered)
