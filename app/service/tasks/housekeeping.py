"""The tasks that no player waits for: compressing, deleting and migrating what is stored."""

from contextlib import suppress

from app.domain.lifetimes import expires_at
from app.domain.tasks import next_task
from app.service.games import commits, news, scheduling
from app.service.tasks.results import count_result
from app.service.tasks.run import TaskRun
from app.store.errors import Unreadable
from app.store.snapshot import Snapshot


def compress(run: TaskRun, game: Snapshot) -> None:
    run.work.games.compress(game.table)


def expire(run: TaskRun, game: Snapshot) -> None:
    """Delete a game whose lifetime has run out. If it has changed meanwhile, file it again."""
    table, task = game.table, next_task(game.table)
    if task and task.kind == "turn":  # a computer or the clock will move, so it is not idle
        run.work.expiry.file(table, game.now)
    elif expires_at(table, run.store.settings.lifetimes) > game.now:
        run.work.expiry.file(table, table.updated_at)
    else:
        _delete(run, game)


def evict(run: TaskRun, game: Snapshot) -> None:
    """One player has too many newer games. Delete this one, unless another still keeps it."""
    if not run.store.expiry.is_kept(game.table):
        _delete(run, game)


def replan(run: TaskRun, game: Snapshot) -> None:
    """Give a game all the tasks and list entries that its state calls for."""
    run.work.games.relist(game.table)
    run.work.expiry.file(game.table, game.table.updated_at)
    scheduling.schedule_next_task(run.work, game.table)
    scheduling.schedule_tasks_after_end(run.work, game.table)


def remove_dormant_players(run: TaskRun) -> None:
    """One step of a scan for players who stay away, and have no game, result, friend or request."""
    store = run.store
    if not store.settings.player_ttl_seconds:
        return
    cursor, dormant = store.dormant.scan()
    works = []
    for player_id, seen in dormant.items():
        with suppress(Unreadable):
            player = store.players.load([player_id]).get(player_id)
            if player and not player.games and not player.rated_games:
                works.append(work := store.begin())
                work.dormant.expect_still_dormant(player_id, seen)
                work.players.remove(player, store.players.tokens_of(player_id))
    store.commit_each(works)
    run.work.dormant.save_cursor(cursor)


def migrate(run: TaskRun) -> None:
    if (due := run.work.migration.step(run.store.now())) is not None:
        run.continue_at(due)


def _delete(run: TaskRun, game: Snapshot) -> None:
    table = game.table
    if table.has_ended:
        count_result(run, game)  # in case the workers are so far behind that it still waits
    elif table.terms.site:
        news.report_end(run.work, table, run.store.players.load(table.players), {}, game.now)
    commits.remove(run.work, table)
