"""The `hint` and `review` tasks."""

from collections.abc import Iterator
from time import monotonic

from app.bots import hints
from app.domain.coaching import Decision, Hint, Review
from app.domain.rules.sight import observe
from app.service.tasks.computers import cpu_budget, think
from app.service.tasks.run import TaskRun
from app.store.snapshot import Snapshot

# A whole review takes about a second. It is made in slices, so that others need not wait for it.
_SLICE_SECONDS = 0.05


def find_hint(run: TaskRun, game: Snapshot) -> None:
    table, seat = game.table, _seat(run)
    if table.game and seat in table.to_act and table.chairs[seat].is_person:
        move = think(game, seat, "hard", run.counters)
        seen = [event.seen_by(seat) for event, _ in game.events]
        why = hints.explain(observe(table.game, seat), seen, move)
        run.work.coaching.save_hint(table, seat, Hint(table.chairs[seat].seq, move, *why))
        run.work.games.wake_waiters(table)


def give_up_hint(run: TaskRun, game: Snapshot) -> None:
    """There is nothing to undo. The request gets 503, and the game is not marked as assisted."""


def continue_review(run: TaskRun, game: Snapshot) -> None:
    table, seat = game.table, _seat(run)
    review = run.store.coaching.review(table, seat)
    if review is None or review.status != "pending":
        return
    judged, stop_at = list(review.decisions), monotonic() + _SLICE_SECONDS
    for decision in decisions(game, seat, after=judged[-1].n if judged else 0):
        judged.append(decision)
        if monotonic() > stop_at:
            run.work.coaching.save_review(table, seat, Review(tuple(judged)))
            run.continue_at(0)
            return
    run.work.coaching.save_review(table, seat, Review(tuple(judged), "ready"))
    run.work.games.wake_waiters(table)


def give_up_review(run: TaskRun, game: Snapshot) -> None:
    run.work.coaching.save_review(game.table, _seat(run), Review(status="failed"))
    run.work.games.wake_waiters(game.table)


def decisions(game: Snapshot, seat: int, after: int = 0) -> Iterator[Decision]:
    """Judge the seat's moves after the event with this number, until the first seat goes out."""
    from app.bots import reviews  # imports numba, which an API process should not have to load

    for choice in reviews.choices(game.table, [event for event, _ in game.events], seat):
        if choice.n > after:
            with cpu_budget():
                decision = reviews.judge(choice)
            yield decision


def _seat(run: TaskRun) -> int:
    assert run.task.seat is not None
    return run.task.seat
