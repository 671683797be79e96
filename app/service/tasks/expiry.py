"""The tasks that delete games: those that are old, and those that nobody keeps any longer."""

from contextlib import suppress

from app.domain.lifetimes import expires_at
from app.domain.tasks import Task, next_task
from app.service.games import commits, news
from app.service.tasks.results import count_result
from app.service.tasks.run import TaskRun
from app.store import UnitOfWork
from app.store.snapshot import Snapshot
from app.store.tasks import BATCH


def expire_batch(run: TaskRun) -> None:
    """Expire many games in one task, since a task for each would cost half as much again.

    A game that gives any trouble does get a task of its own, so it cannot hold up the others.
    """
    store = run.store
    if not (found := store.expiry.due(store.now(), BATCH)):
        return
    old = [due for due in found if not due.is_released]
    works = {}
    for due, game in zip(old, store.games.load_each([due.game_id for due in old]), strict=True):
        if isinstance(game, Snapshot):
            with suppress(Exception):  # its own task will report the error
                work = store.begin()
                work.games.expect_unchanged(game.table)
                expire(work, game)
                works[due] = work
    errors = store.commit_each(list(works.values()))
    done = {due for due, error in zip(works, errors, strict=True) if error is None}
    for due in set(found) - done:
        run.work.expiry.unfile(due)
        task = Task("evict" if due.is_released else "expire", due.game_id)
        run.work.tasks.schedule(task, run.claim.share)
    run.continue_at(0)


def expire(work: UnitOfWork, game: Snapshot) -> None:
    """Delete a game whose lifetime has run out. If it has changed meanwhile, file it again."""
    table, task = game.table, next_task(game.table)
    if task and task.kind == "turn":  # a computer or the clock will move, so it is not idle
        work.expiry.file(table, game.now)
    elif expires_at(table, work.settings.lifetimes) > game.now:
        work.expiry.file(table, table.updated_at)
    else:
        delete(work, game)


def evict(work: UnitOfWork, game: Snapshot) -> None:
    """One player has too many newer games. Delete this one, unless another still keeps it."""
    if not work.store.expiry.is_kept(game.table):
        delete(work, game)


def delete(work: UnitOfWork, game: Snapshot) -> None:
    table = game.table
    if table.has_ended:
        count_result(work, game)  # in case the workers are so far behind that it still waits
    elif table.terms.site:
        news.report_end(work, table, {}, game.now)
    commits.remove(work, table)
