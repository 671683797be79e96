"""Removing what is no longer kept: old games, games past a player's bound, dormant players."""

from contextlib import suppress
from functools import partial

from app.domain.schedule import expires_at
from app.service.games import commits, news
from app.service.work import results
from app.service.work.chores import commit_each
from app.service.work.counters import Counters
from app.store import Store, UnitOfWork
from app.store.errors import Unreadable
from app.store.expiry import RELEASED
from app.store.schedule import Claim
from app.store.snapshot import Snapshot


def expire_games(store: Store, counters: Counters) -> bool:
    """One batch. False if there was nothing to do."""
    claims = store.expiry.claim()
    commit_each(store, claims, partial(_prepare, store), counters)
    return bool(claims)


def look_over_players(store: Store, cursor: int) -> int:
    """Remove those who have stayed away and have no game, result, friend or request.

    This is one step of a scan. Returns the cursor of the next, which is 0 after the last.
    """
    cursor, dormant, of_format_1 = store.dormant.scan(cursor)
    works = []
    for old in store.players.load(of_format_1).values():
        if not old.is_provisional:  # saving it puts it on the lists of settled players
            works.append(work := store.begin())
            work.players.touch(old)
    for player_id, seen in dormant.items():
        with suppress(Unreadable):
            player = store.players.load([player_id]).get(player_id)
            if player and not player.games and not player.rated_games:
                works.append(work := store.begin())
                work.dormant.expect_away_with_nothing(player_id, seen)
                work.players.remove(player, store.players.tokens_of(player_id))
    store.commit_chores(works)
    return cursor


def _prepare(store: Store, snapshot: Snapshot, claim: Claim) -> UnitOfWork | None:
    table, source, work = snapshot.table, claim.source, store.begin()
    chore = commits.chore_of(store.settings, snapshot)
    is_resting = chore.kind in ("expiry", "quick_match")
    is_old = expires_at(table, store.settings.lifetimes) <= snapshot.now
    if source == RELEASED and store.expiry.is_kept(table):
        return None
    if source == RELEASED or (is_resting and is_old):
        if chore.kind == "result":  # the workers are behind
            results.record(store, snapshot)
        elif table.terms.site and not table.has_ended:
            news.report_end(work, table, store.players.load(table.players), {}, snapshot.now)
        work.games.remove(table)
        return work
    # It has changed since it was filed, or format 1 stored it.
    work.games.expect_unchanged(table)
    work.expiry.file(table, table.updated_at if is_resting else snapshot.now)
    commits.plan(work, snapshot)
    if snapshot.counted is not None:
        work.games.pack(table)
    return work
