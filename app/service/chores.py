"""What a game needs when no person acts: computer turns, clocks, results and expiry.

Every write here is conditional on the game's version, so any of it is safe to run twice.
"""

from dataclasses import replace
from time import monotonic

from app import logs
from app.domain import turns
from app.domain.rules.game import Game
from app.domain.rules.moves import Move
from app.domain.schedule import Chore
from app.domain.table import STAND_IN
from app.service import commits, results
from app.service.computers import think
from app.service.counters import Counters
from app.service.retry import retrying
from app.store import Store
from app.store.errors import Unreadable
from app.store.jobs import SLOW, GameJob
from app.store.snapshot import Snapshot

# A job is dear, so one does a run of turns, but then lets other tables go first.
_SLICE_SECONDS = 0.03
_UNREADABLE_RETRY_MS = 30_000

Decisions = dict[tuple[int, Game | None], Move]


def attend(store: Store, job: GameJob, counters: Counters) -> None:
    """Do what is due now, even if the game has changed since the job was queued.

    Otherwise someone who keeps leaving and coming back could stay ahead of the workers.
    """
    game_id = job.game_id
    decided: Decisions = {}  # a retry with the same cards need not think again

    def attempt() -> None:
        if (snapshot := store.games.load(game_id)) is None:
            return
        chore, lane = commits.chore_of(store.settings, snapshot)
        # Whoever wrote a later version has also planned what follows it.
        if snapshot.version == job.version or (lane == job.lane and chore.at <= snapshot.now):
            _do_chores(store, snapshot, counters, decided)

    try:
        retrying(attempt)
    except Unreadable as error:
        logs.warning("game_unreadable", game_id=game_id, detail=error.detail)
        counters.add("unreadable_games")
        store.jobs.postpone(game_id, _UNREADABLE_RETRY_MS)


def _do_chores(store: Store, snapshot: Snapshot, counters: Counters, decided: Decisions) -> None:
    began, began_at = monotonic(), snapshot.now
    chore, lane = commits.chore_of(store.settings, snapshot)
    if chore.at > snapshot.now or chore.kind == "expiry":
        _put_away(store, snapshot, chore)
        return
    if chore.kind == "result":
        results.record(store, snapshot)
        return

    while True:
        table, seat = snapshot.table, chore.seat
        if (move := decided.get((seat, table.game))) is None:
            if lane == SLOW and len(snapshot.events) < snapshot.version:
                snapshot.events = commits.load(store, table.id, 0).events[: snapshot.version]
            level = table.chairs[seat].computer or STAND_IN
            move = decided[seat, table.game] = think(snapshot, seat, level, counters)
        elapsed = monotonic() - began
        now = began_at + int(elapsed * 1000)
        if chore.kind == "clock":
            change = turns.time_out(table, seat, move, now)
        else:
            change = turns.make_move(table, seat, move, "computer", now)
        # A result shares its queue with the clocks, but is not a turn for this loop to take.
        own_lane = lane if elapsed < _SLICE_SECONDS and not change.table.has_ended else None
        snapshot = commits.commit(
            store.begin(), replace(snapshot, now=now), change, own_lane=own_lane
        )
        if chore.kind == "computer":
            counters.computer_turn(max(0, now - chore.at) / 1000)
        chore, next_lane = commits.chore_of(store.settings, snapshot)
        if next_lane != own_lane or chore.at > now:
            return


def _put_away(store: Store, snapshot: Snapshot, chore: Chore) -> None:
    """Remove a game that has expired, or set the right due time for one that came up early."""
    work = store.begin()
    if chore.at <= snapshot.now:
        work.games.remove(snapshot.table)
    else:
        work.games.expect_unchanged(snapshot.table)
        commits.plan(work, snapshot)
    work.commit()
