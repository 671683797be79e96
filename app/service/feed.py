"""Reading the inbox, and waiting on it."""

from app.domain.refusal import Refusal
from app.service.palace import Palace
from app.service.views import Json
from app.service.waiting import Parking, Patience
from app.store import gate, inbox, keys
from app.store.gate import Caller
from app.store.inbox import Feed


def read_inbox(
    palace: Palace, caller: Caller, since: int | None, limit: int, patience: Patience
) -> Json:
    feed = _read(palace, caller, since, limit)
    if not feed.items and patience.seconds:
        with Parking(palace, caller, keys.inbox(caller.id), patience) as parking:
            while not feed.items and parking.wait_for_news(feed.version, feed.read_at):
                gate.admit(palace.db, caller, count=False)  # the token may be revoked by now
                feed = _read(palace, caller, feed.version, limit)
    return {"items": feed.items, "cursor": feed.items[-1]["n"] if feed.items else feed.version}


def _read(palace: Palace, caller: Caller, since: int | None, limit: int) -> Feed:
    feed = inbox.read(palace.db, caller.id, since or 0, limit)
    if since is not None and since > feed.version:
        raise Refusal("cursor_ahead", f"Your inbox is at {feed.version}, so not past {since}.")
    if since is not None and since < feed.dropped:
        raise Refusal(
            "cursor_expired",
            f"Items up to {feed.dropped} are no longer kept. Ask without `since`, and list your"
            " games to catch up.",
        )
    return feed
