"""The one path by which a game changes, whether a person, a computer or the clock is behind it."""

from collections.abc import Callable

from app.bots.levels import SEARCHING_LEVELS
from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.schedule import Chore, next_chore
from app.domain.table import Change, Table
from app.service.handlers import handle_events
from app.service.retry import retrying
from app.settings import Settings
from app.store import Store, UnitOfWork
from app.store.errors import Conflict
from app.store.jobs import LEASE_MS, SLOW, TURNS, URGENT, GameJob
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


def commit(
    work: UnitOfWork, snapshot: Snapshot, change: Change, *, own_lane: str | None = None
) -> Snapshot:
    """Store the change with all that follows from it, or raise `Conflict`.

    A worker that will do the next chore itself, if it is in `own_lane`, needs no job for it.
    """
    after = snapshot.after(change)
    if change.events:
        work.games.save(snapshot.table if snapshot.version else None, change)
        handle_events(work, change)
        plan(work, after, own_lane)
    work.commit()
    return after


def chore_of(settings: Settings, snapshot: Snapshot) -> tuple[Chore, str]:
    """The game's next chore, and the queue that it belongs in."""
    chore = next_chore(snapshot.table, settings.lifetimes, recorded=snapshot.recorded)
    if chore.kind == "computer":
        searches = snapshot.table.chairs[chore.seat].computer in SEARCHING_LEVELS
        return chore, SLOW if searches else TURNS
    return chore, SLOW if chore.kind == "expiry" else URGENT


def plan(work: UnitOfWork, snapshot: Snapshot, own_lane: str | None = None) -> None:
    """Work that is due now gets a job, and a due time in case the job is lost."""
    chore, lane = chore_of(work.settings, snapshot)
    job = GameJob(snapshot.table.id, snapshot.version, lane)
    is_due = chore.at <= snapshot.now
    work.jobs.schedule(job, snapshot.now + LEASE_MS if is_due else chore.at)
    if is_due and lane != own_lane:
        work.jobs.enqueue(job)
