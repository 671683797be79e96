"""Counting an ended game: games, wins, experience points and ratings, exactly once."""

from dataclasses import replace

from openskill.models import PlackettLuce

from app.domain import scoring
from app.domain.player import Player
from app.service import commits
from app.service.leaderboard import week_of
from app.store import Store
from app.store.snapshot import Snapshot


def record(store: Store, snapshot: Snapshot) -> Snapshot:
    """Raises `Conflict` if the game is already counted, or one of its players has changed."""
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
    recorded = replace(snapshot, recorded=True)
    commits.plan(work, recorded)
    work.commit()
    return recorded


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
