"""Making hints and reviews. A review is made a few decisions at a time, in its player's share."""

from collections.abc import Iterator
from time import monotonic

from app.bots import hints, levels
from app.domain.coaching import Decision, Hint, Review
from app.domain.events import Moved
from app.domain.rules import play
from app.domain.rules.events import Event
from app.domain.rules.game import deal
from app.domain.rules.sight import Sight, observe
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
    from app.bots import verdicts  # brings numba

    history = _seen(game, seat)
    for n, sight, event in _own_moves(game, seat):
        if n > after and verdicts.is_a_choice(sight):
            # Not the table's dice, so that the same sight always gets the same verdict.
            dice = levels.dice_for("review", seat, sight.moves_played)
            with cpu_budget():
                verdict = verdicts.weigh(sight, history[: n - 1], event.move, dice)
            yield Decision(n, event.move, *verdict)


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


def _own_moves(snapshot: Snapshot, seat: int) -> Iterator[tuple[int, Sight, Moved]]:
    """Not those that the clock or a stand-in made for a person."""
    table = snapshot.table
    game = deal(table.terms.rules, table.secrets.deck, len(table.chairs))
    own = "person" if table.chairs[seat].player else "computer"
    for n, (event, _) in enumerate(snapshot.events, 1):
        if isinstance(event, Moved) and not game.order:
            if (event.seat, event.by) == (seat, own):
                yield n, observe(game, seat), event
            game, _ = play.apply(game, event.seat, event.move)


def _seen(game: Snapshot, seat: int) -> list[Event]:
    return [event.seen_by(seat) for event, _ in game.events]
