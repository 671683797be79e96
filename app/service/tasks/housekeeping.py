"""The tasks that no player waits for: tidying and migrating what is stored."""

from contextlib import suppress

from app.service.games import scheduling
from app.service.tasks.run import TaskRun
from app.store.errors import Unreadable
from app.store.snapshot import Snapshot


def compress(run: TaskRun, game: Snapshot) -> None:
    run.work.games.compress(game.table)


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
