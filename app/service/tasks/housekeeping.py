"""The tasks that no player waits for: tidying and migrating what is stored."""

from contextlib import suppress

from app.domain.tasks import Task
from app.service.games import scheduling
from app.service.sites import limits
from app.service.tasks.run import TaskRun
from app.store.errors import Unreadable
from app.store.snapshot import Snapshot
from app.store.tasks import BATCH

_TRIM_PAUSE_MS = 50  # time for one batch of deletions to be done before the next is picked


def compress(run: TaskRun, game: Snapshot) -> None:
    run.work.games.compress(game.table)


def replan(run: TaskRun, game: Snapshot) -> None:
    """Give a game all the tasks and list entries that its state calls for."""
    table, work = game.table, run.work
    work.games.relist(table)
    work.expiry.file(table, table.updated_at)
    scheduling.schedule_next_task(work, table)
    scheduling.schedule_tasks_after_end(work, table)
    if table.terms.site and table.has_ended:
        work.site_games.add_ended(table.terms.site, table, inherited=True)
        for player in table.players if table.terms.tag else ():
            work.history.amend_result(player, table.id, tag=table.terms.tag)


def trim_site(run: TaskRun) -> None:
    """Queue the deletion of a site's oldest ended games, if it has more than its limit."""
    store = run.store
    site = store.sites.load(run.task.subject)
    if not site or not (limit := limits.limit_of(store, site, "ended_games")):
        return
    # An upgrade must delete nothing. So older games go only under a limit that the operator chose.
    inherited = limits.chosen_limit(store, site, "ended_games") is not None
    game_ids = store.site_games.oldest_ended(site.id, keep=limit, limit=BATCH, inherited=inherited)
    for game_id in game_ids:
        run.work.tasks.ensure(Task("delete", game_id), run.claim.share)
    if len(game_ids) == BATCH:
        run.continue_at(store.now() + _TRIM_PAUSE_MS)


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


def migrate_feed(run: TaskRun) -> None:
    if run.work.migration.convert_feed(run.task.subject):
        run.continue_at(0)


def migrate(run: TaskRun) -> None:
    if (due := run.work.migration.step(run.store.now())) is not None:
        run.continue_at(due)
