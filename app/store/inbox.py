"""Each player's numbered feed of what concerns them, across all their games."""

from time import monotonic
from typing import Any, NamedTuple

from app.domain.notices import Notice
from app.store.formats import codec
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.scripts import Script

KEPT = 1000

_READ = Script("inbox", even_if_full=True)


class InboxPage(NamedTuple):
    items: list[dict[str, Any]]
    dropped: int  # the number of the last item that is no longer kept
    last: int  # the number of the newest item
    read_at: float


class Inboxes:
    def __init__(self, client: Client) -> None:
        self._client = client

    def read(self, player: str, since: int, limit: int) -> InboxPage:
        """The items after `since`, or from the oldest that is kept."""
        read_at = monotonic()
        key_names = [keys.player(player), keys.inbox(player)]
        dropped, last, texts = self._client.run(_READ, key_names, [since, limit])
        numbered = enumerate(texts, max(since, dropped) + 1)
        items = [{"n": n, **codec.read_notice(text)} for n, text in numbered]
        return InboxPage(items, dropped, last, read_at)


class InboxWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def deliver(self, player: str, notice: Notice) -> None:
        """Does nothing if the player is deleted."""
        seconds = self._batch.client.settings.ended_ttl_seconds
        key_names = [keys.player(player), keys.inbox(player)]
        self._batch.step("deliver", key_names, codec.write_notice(notice), KEPT, seconds)
