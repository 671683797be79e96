"""`Idempotency-Key`: a call that is unsafe to repeat is remembered in its own commit."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

import orjson

from app.domain.refusal import Refusal
from app.domain.table import Change
from app.service import commits
from app.service.palace import Palace, retrying
from app.store import keys
from app.store.games import Snapshot
from app.store.transaction import Transaction

_REMEMBERED_SECONDS = 86_400

Begin = Callable[[str], Transaction]
"""Starts the transaction that will make the call on the game with this id."""


class Once(NamedTuple):
    key: str | None
    request: Any  # the route and its fields, as JSON values


def at_most_once(
    palace: Palace, player: str, once: Once, attempt: Callable[[Begin], Snapshot]
) -> Snapshot:
    """Make the call, retrying on conflicts, unless this player has made it with this key."""
    if once.key is None:
        return retrying(lambda: attempt(lambda _: Transaction(palace.db)))
    key = keys.idempotency(player, _digest(once.key))
    fingerprint = _digest(once.request)

    def begin(game_id: str) -> Transaction:
        transaction = Transaction(palace.db)
        transaction.expect(0, "EXISTS", key)
        seconds = min(_REMEMBERED_SECONDS, *palace.settings.lifetimes)
        transaction.do("SET", key, f"{fingerprint} {game_id}", "EX", seconds)
        return transaction

    def recall() -> Snapshot | None:
        if not (remembered := palace.db.one("GET", key)):
            return None
        earlier, game_id = remembered.split()
        if earlier != fingerprint:
            raise Refusal(
                "idempotency_key_reused", "You have used this Idempotency-Key for another request."
            )
        snapshot = commits.load(palace, game_id)
        if not snapshot.table.is_visible_to(player):
            raise commits.no_such_game()
        return commits.commit(palace, snapshot, Change(snapshot.table))

    def recall_or_attempt() -> Snapshot:
        try:
            return recall() or attempt(begin)
        except Refusal:
            # A twin of this request may have just got in first, and be why this one is refused.
            if snapshot := recall():
                return snapshot
            raise

    return retrying(recall_or_attempt)


def _digest(value: Any) -> str:
    return sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()[:32]
