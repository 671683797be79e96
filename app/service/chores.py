"""What a game needs when no person acts: computer turns, clocks, results and expiry.

Every write here is conditional on the game's version, so any of it is safe to run twice.
"""

from dataclasses import replace
from time import monotonic

from app import logs
from app.domain import turns
from app.domain.game import Game
from app.domain.moves import Move
from app.domain.schedule import Chore
from app.domain.table import STAND_IN
from app.service import commits, results
from app.service.computers import think
from app.service.palace import Palace, retrying
from app.service.stats import Tally
from app.store import games
from app.store.codec import Unreadable
from app.store.games import Snapshot
from app.store.transaction import Transaction
from app.store.work import SLOW, Errand

# A job is dear, so one does a run of turns, but then lets other tables go first.
_SLICE_SECONDS = 0.03
_UNREADABLE_RETRY_MS = 30_000

Decisions = dict[tuple[int, Game | None], Move]


def attend(palace: Palace, errand: Errand, tally: Tally) -> None:
    """Do what is due now, even if the game has changed since the job was queued.

    Otherwise someone who keeps leaving and coming back could stay ahead of the workers.
    """
    game_id = errand.game_id
    decided: Decisions = {}  # a retry with the same cards need not think again

    def attempt() -> None:
        if (snapshot := games.load(palace.db, game_id)) is None:
            return
        chore, lane = commits.chore_of(palace, snapshot)
        # Whoever wrote a later version has also planned what follows it.
        if snapshot.version == errand.version or (lane == errand.lane and chore.at <= snapshot.now):
            _do_chores(palace, snapshot, tally, decided)

    try:
        retrying(attempt)
    except Unreadable as error:
        logs.warning("game_unreadable", game_id=game_id, detail=error.detail)
        tally.add("unreadable_games")
        palace.work.postpone(game_id, _UNREADABLE_RETRY_MS)


def _do_chores(palace: Palace, snapshot: Snapshot, tally: Tally, decided: Decisions) -> None:
    began, began_at = monotonic(), snapshot.now
    chore, lane = commits.chore_of(palace, snapshot)
    if chore.at > snapshot.now or chore.kind == "expiry":
        _put_away(palace, snapshot, chore)
        return
    if chore.kind == "result":
        results.record(palace, snapshot)
        return

    while True:
        table, seat = snapshot.table, chore.seat
        if (move := decided.get((seat, table.game))) is None:
            if lane == SLOW and len(snapshot.events) < snapshot.version:
                snapshot.events = commits.load(palace, table.id, 0).events[: snapshot.version]
            level = table.chairs[seat].computer or STAND_IN
            move = decided[seat, table.game] = think(snapshot, seat, level, tally)
        elapsed = monotonic() - began
        now = began_at + int(elapsed * 1000)
        if chore.kind == "clock":
            change = turns.time_out(table, seat, move, now)
        else:
            change = turns.make_move(table, seat, move, "computer", now)
        # A result shares its queue with the clocks, but is not a turn for this loop to take.
        own_lane = lane if elapsed < _SLICE_SECONDS and not change.table.has_ended else None
        snapshot = commits.commit(palace, replace(snapshot, now=now), change, own_lane=own_lane)
        if chore.kind == "computer":
            tally.computer_turn(max(0, now - chore.at) / 1000)
        chore, next_lane = commits.chore_of(palace, snapshot)
        if next_lane != own_lane or chore.at > now:
            return


def _put_away(palace: Palace, snapshot: Snapshot, chore: Chore) -> None:
    """Remove a game that has expired, or set the right due time for one that came up early."""
    transaction = Transaction(palace.db)
    if chore.at <= snapshot.now:
        games.remove(transaction, snapshot.table)
    else:
        games.expect_unchanged(transaction, snapshot.table)
        commits.plan(palace, transaction, snapshot)
    transaction.commit()
