"""How far a site's webhook is behind its feed."""

from typing import NamedTuple

from app.domain.site import Site
from app.store import Store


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
    return Lag(page.version - oldest["n"] + 1, seconds, progress.failures, progress.error)
