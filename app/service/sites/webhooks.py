"""How far a site's webhook is behind its feed."""

from typing import NamedTuple

from app.domain.site import Site
from app.store import Store


class Lag(NamedTuple):
    items_behind: int
    seconds_behind: float
    failures: int
    last_error: str | None
    stopped: bool  # by a 410 from the receiver


def lag(store: Store, site: Site) -> Lag:
    progress = store.webhooks.progress(site.id)
    page = store.feeds.read(site.id, progress.delivered, 1)
    trouble = progress.failures, progress.error, site.webhook_stopped
    if not page.items:
        return Lag(0, 0, *trouble)
    oldest = page.items[0]
    seconds = max(0, progress.now - oldest["at"]) / 1000
    return Lag(page.version - oldest["n"] + 1, seconds, *trouble)
