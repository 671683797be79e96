"""What each kind of task does. To add a kind, name it in `app/domain/tasks.py` and add it here.

A task that fails is retried after a pause. If it has a fallback, that runs in its place after two
failed attempts. If it has none, the task must not be lost, so it is retried until it works.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from app.domain.tasks import TaskKind
from app.service.tasks import (
    coaching,
    expiry,
    housekeeping,
    quick_tables,
    results,
    tournaments,
    turns,
    webhooks,
)
from app.service.tasks.run import TaskRun
from app.store import UnitOfWork
from app.store.snapshot import Snapshot


class GameHandler(NamedTuple):
    """For a task whose subject is a game. If the game is gone, the task is dropped.

    The commit depends on the game being unchanged. In the slow lane, the game has all its events.
    """

    run: Callable[[TaskRun, Snapshot], None]
    fallback: Callable[[TaskRun, Snapshot], None] | None = None


class Handler(NamedTuple):
    run: Callable[[TaskRun], None]


class NetworkHandler(NamedTuple):
    """For a task in the network lane. It is async, so that one thread can run many at once."""

    run: Callable[[TaskRun], Awaitable[None]]


def _on_work(
    use_case: Callable[[UnitOfWork, Snapshot], None],
) -> Callable[[TaskRun, Snapshot], None]:
    """For a handler that only adds to the commit, and needs to know nothing about its task."""
    return lambda run, game: use_case(run.work, game)


HANDLERS: dict[TaskKind, GameHandler | Handler | NetworkHandler] = {
    "turn": GameHandler(turns.take_turns, fallback=turns.make_plain_move),
    "quick_match": GameHandler(quick_tables.check_table),
    "hint": GameHandler(coaching.find_hint, fallback=coaching.give_up_hint),
    "review": GameHandler(coaching.continue_review, fallback=coaching.give_up_review),
    "count_result": GameHandler(_on_work(results.count_result)),
    "compress": GameHandler(housekeeping.compress),
    "expire": GameHandler(_on_work(expiry.expire)),
    "evict": GameHandler(_on_work(expiry.evict)),
    "delete": GameHandler(_on_work(expiry.delete)),
    "replan": GameHandler(housekeeping.replan),
    "webhook": NetworkHandler(webhooks.deliver),
    "tournament": Handler(tournaments.take_step),
    "expire_batch": Handler(expiry.expire_batch),
    "trim_site": Handler(housekeeping.trim_site),
    "migrate_feed": Handler(housekeeping.migrate_feed),
    "remove_dormant": Handler(housekeeping.remove_dormant_players),
    "migrate": Handler(housekeeping.migrate),
}
