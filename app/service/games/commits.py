"""Every change to a game is committed here, whether a person, a computer or the clock made it."""

from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from app.domain.errors import Why
from app.domain.events import Reacted
from app.domain.rules.errors import Refusal
from app.domain.table import Change, Table
from app.service import quotas
from app.service.games import scheduling
from app.service.games.fair_play import apply_daily_cap
from app.service.games.handlers import handle_events
from app.service.retry import retrying
from app.store import Store, UnitOfWork
from app.store.errors import Conflict
from app.store.snapshot import Snapshot

T = TypeVar("T")

Decision = Callable[[Table, int], Change]
"""Takes the table and the time."""


def update(
    store: Store, game: Snapshot, decide: Decision, *, even_if_full: bool = False
) -> Snapshot:
    """Commit a decision. If the game has changed meanwhile, decide again on what it is now."""

    def attempt(game: Snapshot) -> Snapshot:
        return commit(store.begin(even_if_full=even_if_full), game, decide(game.table, game.now))

    return retrying_on(store, game, attempt)


def retrying_on(store: Store, game: Snapshot, attempt: Callable[[Snapshot], T]) -> T:
    """Make an attempt on a game. After each conflict, load the game again and retry."""

    def attempt_or_reload() -> T:
        nonlocal game
        try:
            return attempt(game)
        except Conflict:
            game = load(store, game.id, game.since)
            raise

    return retrying(attempt_or_reload)


def load(store: Store, game_id: str, since: int | None = None) -> Snapshot:
    game = store.games.load(game_id, since)
    if game is None:
        raise Refusal(Why.NO_SUCH_GAME)
    return game


def commit(work: UnitOfWork, game: Snapshot, change: Change) -> Snapshot:
    """Store the change with all that follows from it, or raise `Conflict`."""
    after = stage(work, game, change)
    work.commit()
    return after


def commit_new(work: UnitOfWork, change: Change) -> Snapshot:
    quotas.check_new_game(work, change.table)
    game = stage_new(work, change)
    work.commit()
    return game


def stage_new(work: UnitOfWork, change: Change) -> Snapshot:
    table = change.table
    unsaved = Snapshot(table.id, table, 0, {}, (), None, table.created_at, monotonic())
    return stage(work, unsaved, change)


def stage(work: UnitOfWork, game: Snapshot, change: Change) -> Snapshot:
    """Add the change and all that follows from it to `work`, without committing."""
    before = game.table if game.version else None
    if change.table.game and not (before and before.game):
        change = Change(apply_daily_cap(work, change.table), change.events)
    if change.events:
        work.games.save(before, change)
        handle_events(work, change)
    # A reaction leaves the task alone. Queueing it again would send it to the back of its lane.
    if not all(isinstance(event, Reacted) for event in change.events):
        scheduling.schedule_next_task(work, change.table, before)
    return game.after(change)


def remove(work: UnitOfWork, table: Table) -> None:
    """Add the game's deletion to `work`. Any other task for it ends when it finds it gone."""
    work.games.remove(table)
    if table.terms.site and table.has_ended:
        work.site_games.remove_ended(table.terms.site, table)
    scheduling.cancel_next_task(work, table)
