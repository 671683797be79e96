"""What a game needs when no person acts: computer turns, clocks and results.

Every write here depends on the game's version, so any of it is safe to run twice. A write that
loses a race is dropped, since the winner has planned what follows.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from time import monotonic

from app import logs
from app.domain import turns
from app.domain.schedule import Chore
from app.domain.table import STAND_IN, Change
from app.service.games import commits, quick_match
from app.service.work import coaching, results
from app.service.work.computers import think
from app.service.work.counters import Counters
from app.store import Store, UnitOfWork
from app.store.coaching import Task
from app.store.errors import Unavailable, Unreadable
from app.store.schedule import Claim
from app.store.snapshot import Snapshot

# A commit is dear, so it holds a run of computer turns, but then other tables go first.
_SLICE_SECONDS = {"quick": 0.002, "slow": 0.03}
_UNREADABLE_RETRY_MS = 30_000

Prepare = Callable[[Snapshot, Claim], UnitOfWork | None]
"""Takes a game and its claim, and gives what is left to commit."""


def attend(store: Store, claims: list[Claim], counters: Counters) -> None:
    """The quick ones are committed first, so that they do not wait for a search."""
    for lane in ("quick", "slow"):
        in_lane = [claim for claim in claims if claim.source == lane]
        commit_each(store, in_lane, partial(_prepare, store, counters), counters)


def commit_each(
    store: Store, claims: Iterable[Claim], prepare: Prepare, counters: Counters
) -> None:
    """A game that fails holds up no other. It is tried again when its lease runs out."""
    works = []
    for claim in claims:
        game_id, _, game = claim
        try:
            if isinstance(game, Unreadable):
                raise game
            works.append(prepare(game, claim))
        except Unreadable as error:
            logs.warning("game_unreadable", game_id=game_id, detail=error.detail)
            counters.add("unreadable_games")
            store.schedule.postpone(game_id, _UNREADABLE_RETRY_MS)
        except Unavailable:
            raise
        except Exception as error:
            logs.fault("job_failed", error, game_id=game_id)
            counters.add("failed_jobs")
    try:
        store.commit_chores([work for work in works if work])
    except Unreadable as error:  # the others are made
        logs.repeating("commit_refused", error.detail)
        counters.add("unreadable_games")


def _prepare(
    store: Store, counters: Counters, snapshot: Snapshot, claim: Claim
) -> UnitOfWork | None:
    lane = claim.source
    if claim.game_id != snapshot.table.id:
        return coaching.prepare(store, counters, snapshot, lane, Task.named(claim.game_id))
    chore, work = commits.chore_of(store.settings, snapshot), store.begin()
    if not _is_due(snapshot, chore, lane):
        work.games.expect_unchanged(snapshot.table)
        commits.plan(work, snapshot)
    elif chore.kind == "quick_match":
        return quick_match.look_after(store, snapshot)
    elif chore.kind == "result":
        results.record(store, snapshot)
        return None
    else:
        change = _take_turns(store, snapshot, chore, lane, counters)
        commits.stage(work, replace(snapshot, now=change.table.updated_at), change)
    return work


def _is_due(snapshot: Snapshot, chore: Chore, lane: str) -> bool:
    in_its_lane = commits.lane_of(snapshot.table, chore) == lane
    return chore.kind != "expiry" and chore.at <= snapshot.now and in_its_lane


def _take_turns(
    store: Store, snapshot: Snapshot, chore: Chore, lane: str, counters: Counters
) -> Change:
    change, stop_at = Change(snapshot.table), monotonic() + _SLICE_SECONDS[lane]
    claimed_at = snapshot.now
    may_think = lane == "quick" or store.rate_limits.may_think(snapshot.table.id, snapshot.version)
    while True:
        table, seat = snapshot.table, chore.seat
        level = table.chairs[seat].computer if may_think else None
        move = think(snapshot, seat, level or STAND_IN, counters)
        now = claimed_at + int((monotonic() - snapshot.read_at) * 1000)
        if chore.kind == "clock":
            return turns.time_out(table, seat, move, now)
        counters.computer_turn(max(0, now - chore.at) / 1000)
        step = turns.make_move(table, seat, move, "computer", now)
        change, snapshot = change.then(step), replace(snapshot.after(step), now=now)
        chore = commits.chore_of(store.settings, snapshot)
        if chore.kind != "computer" or not _is_due(snapshot, chore, lane) or monotonic() > stop_at:
            return change
