"""Asking for a hint or a review, and waiting for a worker to make it."""

from contextlib import suppress
from time import monotonic

from app.domain import coaching
from app.domain.coaching import HINT_REASONS, Hint, Review
from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.service.games import commits
from app.service.games.access import own_seat
from app.service.long_poll import LongPoll, Wait
from app.service.views import Json
from app.store import Store
from app.store.auth import Caller
from app.store.coaching import Task
from app.store.errors import Conflict, Outage, Unavailable
from app.store.snapshot import Snapshot

HINT_SECONDS = 5

_RANK_NAMES = {"2": "two", "T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def hint(store: Store, caller: Caller, game: Snapshot, wait: Wait) -> Json:
    """Asking again for the same move costs nothing, and gives the same hint."""
    seat = own_seat(game.table, caller.id)
    coaching.require_hint_allowed(game.table, seat, None)  # refuses before anything is counted
    if found := store.coaching.hint(game.table, seat):
        return _shown(found)
    store.rate_limits.count_coaching(caller.id, "hint")
    game = commits.update(
        store, game, lambda table, now: coaching.take_hint(table, seat, None, now)
    )
    read_at, work = monotonic(), store.begin()
    work.coaching.ask(game.table, Task("hint", seat), game.now)
    work.commit()
    with LongPoll(store, caller, store.subscriptions.to_coach(caller, game.table.id), wait) as poll:
        while poll.wait_for_news(0, read_at):
            read_at = monotonic()
            store.auth.authenticate(caller.credentials, counted=False)  # it may be revoked
            if found := store.coaching.hint(game.table, seat):
                return _shown(found)
    raise Unavailable(Outage.COACH_IS_BUSY)


def review(store: Store, caller: Caller, game: Snapshot, wait: Wait) -> Json:
    table, seat = game.table, own_seat(game.table, caller.id)
    if not table.has_ended:
        raise Refusal(Why.REVIEW_TOO_EARLY)
    if table.game is None:
        raise Refusal(Why.NEVER_DEALT)
    found, read_at = store.coaching.review(table, seat)
    if found is None:
        store.rate_limits.count_coaching(caller.id, "review")
        work = store.begin()
        work.coaching.save_review(table, seat, None, Review())
        work.coaching.ask(table, Task("review", seat), game.now)
        with suppress(Conflict):  # another request has asked first
            work.commit()
    if wait.seconds and not (found and found.is_ready):
        with LongPoll(store, caller, store.subscriptions.to_coach(caller, table.id), wait) as poll:
            while not (found and found.is_ready) and poll.wait_for_news(0, read_at):
                store.auth.authenticate(caller.credentials, counted=False)
                found, read_at = store.coaching.review(table, seat)
    if not found or not found.is_ready:
        return {"status": "pending", "accuracy": None, "decisions": []}
    decisions = [
        each._asdict()
        | {"move": each.move.as_dict(), "best": each.best.as_dict(), "label": each.label}
        for each in found.decisions
    ]
    return {
        "status": "ready",
        "accuracy": coaching.accuracy(found.decisions),
        "decisions": decisions,
    }


def _shown(found: Hint) -> Json:
    words = {name: _RANK_NAMES.get(value, value) for name, value in found.params.items()}
    return {
        "move": found.move.as_dict() | {"seq": found.seq},
        "reason": found.reason,
        "params": found.params,
        "detail": HINT_REASONS[found.reason].format_map(words),
    }
