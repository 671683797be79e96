"""`Idempotency-Key`: the key is stored in the same commit as the call, so a repeat finds it."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

import orjson

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.service.games.access import visible_or_moved
from app.service.retry import retrying
from app.service.sites import limits
from app.store import Store, UnitOfWork
from app.store.auth import Caller
from app.store.idempotency import EarlierRequest
from app.store.snapshot import Snapshot

T = TypeVar("T")

Begin = Callable[[str], UnitOfWork]
"""Starts the unit of work that will make the call on the game or tournament with this id."""


class Idempotency(NamedTuple):
    key: str | None
    request: Any  # the route and its fields, as JSON values


def at_most_once(
    store: Store, caller: Caller, idempotency: Idempotency, attempt: Callable[[Begin], Snapshot]
) -> Snapshot:
    """`once`, for a call that gives a game."""

    def find(game_id: str) -> Snapshot:
        return visible_or_moved(store, game_id, store.games.load(game_id), caller)

    return once(store, caller, idempotency, attempt, find)


def once(
    store: Store,
    caller: Caller,
    idempotency: Idempotency,
    attempt: Callable[[Begin], T],
    find: Callable[[str], T],
) -> T:
    """Make the call, retrying on conflicts. If it was made already, `find` its result."""
    if idempotency.key is None:
        return retrying(lambda: attempt(lambda _: store.begin()))
    player = caller.player or caller.site_id
    limit = store.settings.limit_ended_games if caller.player else limits.idempotency_keys(store)
    key_hash, fingerprint = _digest(idempotency.key), _digest(idempotency.request)

    def begin(subject: str) -> UnitOfWork:
        work = store.begin()
        work.idempotency_keys.remember(
            player, key_hash, EarlierRequest(fingerprint, subject), limit
        )
        return work

    def recall() -> T | None:
        if (earlier := store.idempotency_keys.find(player, key_hash)) is None:
            return None
        if earlier.fingerprint != fingerprint:
            raise Refusal(Why.IDEMPOTENCY_KEY_REUSED)
        found = find(earlier.subject)
        store.begin().commit()  # waits for the replicas, if the operator has asked for that
        return found

    def recall_or_attempt() -> T:
        try:
            return recall() or attempt(begin)
        except Refusal:
            # The cause may be that a copy of this request has just succeeded.
            if found := recall():
                return found
            raise

    return retrying(recall_or_attempt)


def _digest(value: Any) -> str:
    return sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()[:32]
