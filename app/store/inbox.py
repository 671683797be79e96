"""Each player's numbered feed of what concerns them, across all their games."""

from time import monotonic
from typing import Any, NamedTuple

import orjson

from app.store import keys
from app.store.database import Database, Script
from app.store.transaction import Transaction

KEPT = 1000

_READ = Script("inbox")
_FIELDS = {
    "your_turn": ("game_id",),
    "taken_over": ("game_id",),
    "game_over": ("game_id",),
    "invited": ("game_id", "player_id", "code"),
    "rematch": ("game_id", "player_id", "rematch_id"),
    "removed": ("game_id",),
    "friend_request": ("player_id",),
    "friend_added": ("player_id",),
}


class Feed(NamedTuple):
    items: list[dict[str, Any]]
    dropped: int  # the number of the last item that is no longer kept
    version: int  # the number of the last item
    read_at: float


def deliver(transaction: Transaction, player: str, kind: str, **fields: str) -> None:
    item = orjson.dumps([kind, *[fields[name] for name in _FIELDS[kind]]])
    transaction.deliver(player, item, kept=KEPT, seconds=transaction.db.settings.ended_ttl_seconds)


def read(db: Database, player: str, since: int, limit: int) -> Feed:
    """The items after `since`, or from the oldest that is kept."""
    read_at = monotonic()
    dropped, last, texts = db.run(_READ, keys.player(player), keys.inbox(player), since, limit)
    items = [
        {"n": n, "type": kind} | dict(zip(_FIELDS[kind], values, strict=True))
        for n, (kind, *values) in enumerate(map(orjson.loads, texts), max(since, dropped) + 1)
    ]
    return Feed(items, dropped, last, read_at)
