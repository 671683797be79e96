"""Counting an ended game: games, wins, experience points and ratings, exactly once."""

from openskill.models import PlackettLuce

from app.domain import scoring
from app.domain.player import Player
from app.service.games import commits, news
from app.service.players.leaderboard import week_of
from app.service.retry import retrying
from app.store import Store, UnitOfWork
from app.store.errors import Conflict
from app.store.snapshot import Snapshot


def record(store: Store, snapshot: Snapshot) -> None:
    """Count the result and pack the game, unless another worker has."""

    def attempt() -> None:
        nonlocal snapshot
        if not snapshot.recorded and store.commit_chores([_count(store, snapshot)]) == [False]:
            snapshot = commits.load(store, snapshot.table.id)
            raise Conflict

    retrying(attempt)


def _count(store: Store, snapshot: Snapshot) -> UnitOfWork:
    table = snapshot.table
    before = store.players.load(table.players)
    after = {each.id: each.in_week(week_of(snapshot.now)) for each in before.values()}
    if scoring.counts(table):
        for seat, chair in enumerate(table.chairs):
            if chair.player in after:
                after[chair.player] = after[chair.player].after_game(scoring.xp_won(table, seat))
    after |= _rated(after, scoring.rated_ranks(table))

    work = store.begin()
    work.games.mark_recorded(table)
    for player in before.values():
        work.players.save(player, after[player.id])
    changes = {
        seat: after[chair.player].rating - before[chair.player].rating
        for seat, chair in enumerate(table.chairs)
        if chair.player in after and scoring.rated_ranks(table)
    }
    news.report_end(work, table, after, changes, snapshot.now)
    work.games.pack(table)
    work.expiry.file(table, table.updated_at)
    work.schedule.clear_timer(table)
    return work


def _rated(known: dict[str, Player], ranks: dict[str, int]) -> dict[str, Player]:
    if not ranks:
        return {}
    model = PlackettLuce()
    # A deleted player counts as a newcomer, so that deleting does not rob the winner.
    teams = [
        [model.rating(known[each].mu, known[each].sigma) if each in known else model.rating()]
        for each in ranks
    ]
    outcome = model.rate(teams, ranks=[float(rank) for rank in ranks.values()])
    return {
        each: known[each].after_rating(skill.mu, skill.sigma)
        for each, (skill,) in zip(ranks, outcome, strict=True)
        if each in known
    }
