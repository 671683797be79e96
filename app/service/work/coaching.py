"""Making hints and reviews. A review is made a few decisions at a time, in its player's share."""

from collections.abc import Iterator
from time import monotonic

from app.bots import hints
from app.domain.coaching import Decision, Hint, Review
from app.domain.rules.events import Event
from app.domain.rules.sight import observe
from app.service.work.computers import cpu_budget, think
from app.service.work.counters import Counters
from app.store import Store, UnitOfWork
from app.store.coaching import Task
from app.store.snapshot import Snapshot

_SLICE_SECONDS = 0.05


def prepare(store: Store, counters: Counters, game: Snapshot, lane: str, task: Task) -> UnitOfWork:
    table, work = game.table, store.begin()
    if lane != "slow":  # its lease has run out
        work.coaching.ask(table, task, game.now)
    elif task.kind == "review":
        _review_on(store, work, game, task)
    elif table.game and task.seat in table.to_act and table.chairs[task.seat].is_person:
        move = think(game, task.seat, "hard", counters)
        why = hints.explain(observe(table.game, task.seat), _seen(game, task.seat), move)
        work.coaching.save_hint(table, task.seat, Hint(table.chairs[task.seat].seq, move, *why))
    else:
        work.coaching.dismiss(table, task)
    return work


def decisions(game: Snapshot, seat: int, after: int = 0) -> Iterator[Decision]:
    """The seat's own choices after this event, until the first seat is out."""
    from app.bots import reviews  # brings numba

    for choice in reviews.choices(game.table, [event for event, _ in game.events], seat):
        if choice.n > after:
            with cpu_budget():
                decision = reviews.judge(choice)
            yield decision


def _review_on(store: Store, work: UnitOfWork, game: Snapshot, task: Task) -> None:
    before, _ = store.coaching.review(game.table, task.seat)
    if before is None or before.is_ready:
        work.coaching.dismiss(game.table, task)
        return
    made, is_ready, stop_at = list(before.decisions), True, monotonic() + _SLICE_SECONDS
    for decision in decisions(game, task.seat, after=made[-1].n if made else 0):
        made.append(decision)
        if monotonic() > stop_at:
            is_ready = False
            work.coaching.ask(game.table, task, game.now)
            break
    work.coaching.save_review(game.table, task.seat, before, Review(tuple(made), is_ready))


def _seen(game: Snapshot, seat: int) -> list[Event]:
    return [event.seen_by(seat) for event, _ in game.events]
