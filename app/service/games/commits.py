"""The one path by which a game changes, whether a person, a computer or the clock is behind it."""

from collections.abc import Callable
from time import monotonic

from app.bots.levels import SEARCHING_LEVELS
from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.schedule import Chore, next_chore
from app.domain.table import Change, Table
from app.service.games.fair_play import apply_daily_cap
from app.service.games.handlers import handle_events
from app.service.retry import retrying
from app.settings import Settings
from app.store import Store, UnitOfWork
from app.store.errors import Conflict
from app.store.schedule import Lane
from app.store.snapshot import Snapshot

Decision = Callable[[Table, int], Change]
"""Takes the table and the time."""


def update(store: Store, snapshot: Snapshot, decide: Decision) -> Snapshot:
    """Apply a decision. If the game has changed meanwhile, decide again on what it is now."""
    since = snapshot.since

    def attempt() -> Snapshot:
        nonlocal snapshot
        try:
            return commit(store.begin(), snapshot, decide(snapshot.table, snapshot.now))
        except Conflict:
            snapshot = load(store, snapshot.table.id, since)
            raise

    return retrying(attempt)


def load(store: Store, game_id: str, since: int | None = None) -> Snapshot:
    snapshot = store.games.load(game_id, since)
    if snapshot is None:
        raise Refusal(Why.NO_SUCH_GAME)
    return snapshot


def commit(work: UnitOfWork, snapshot: Snapshot, change: Change) -> Snapshot:
    """Store the change with all that follows from it, or raise `Conflict`."""
    after = stage(work, snapshot, change)
    work.commit()
    return after


def commit_new(work: UnitOfWork, change: Change) -> Snapshot:
    unsaved = Snapshot(change.table, 0, {}, (), None, change.table.created_at, monotonic())
    return commit(work, unsaved, change)


def stage(work: UnitOfWork, snapshot: Snapshot, change: Change) -> Snapshot:
    before = snapshot.table if snapshot.version else None
    if change.table.game and not (before and before.game):
        change = Change(apply_daily_cap(work, change.table), change.events)
    after = snapshot.after(change)
    if change.events:
        work.games.save(before, change)
        handle_events(work, change)
        plan(work, after)
    return after


def chore_of(settings: Settings, snapshot: Snapshot) -> Chore:
    return next_chore(snapshot.table, settings.lifetimes, recorded=snapshot.counted is not None)


def lane_of(table: Table, chore: Chore) -> Lane:
    searches = chore.kind == "computer" and table.chairs[chore.seat].computer in SEARCHING_LEVELS
    return "slow" if searches else "quick"


def plan(work: UnitOfWork, snapshot: Snapshot) -> None:
    table, chore = snapshot.table, chore_of(work.settings, snapshot)
    if chore.kind == "expiry":  # every game is filed for that already
        work.schedule.clear_timer(table)
    elif chore.at > snapshot.now:
        work.schedule.set_timer(table, chore.at)
    else:
        work.schedule.make_ready(table, lane_of(table, chore), snapshot.now)
