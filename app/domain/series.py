"""The running score of a chain of rematches.

Each rematch carries the scores of the games before it, so it does not depend on those games.
"""

from app.domain.points import has_forfeited, points_by_seat, tidy
from app.domain.table import Score, Series, Table

_MOST_SCORES = 30  # so that a table does not grow for ever while its players come and go


def scores_by_seat(table: Table) -> list[Score]:
    """This game is included once it has finished."""
    earlier = {score.who: score for score in table.terms.series.earlier}
    scores = [earlier.get(who, Score(who)) for who in _who_sits(table)]
    if (result := table.result) is None or table.stakes.voided:
        return scores
    return [
        score._replace(
            wins=score.wins + (seat == result.winner and not has_forfeited(table.chairs[seat])),
            losses=score.losses + (seat == result.loser),
            points=tidy(score.points + points),
        )
        for seat, (score, points) in enumerate(zip(scores, points_by_seat(table), strict=True))
    ]


def continued(table: Table) -> Series:
    """The series for a rematch of this game. Someone who sat this game out keeps their score."""
    series, seated = table.terms.series, _who_sits(table)
    away = [score for score in series.earlier if score.who not in seated]
    number = series.number + 1 if table.terms.rematch_of else 2
    return Series(number, (*scores_by_seat(table), *away)[:_MOST_SCORES])


def _who_sits(table: Table) -> list[str]:
    """Computers have no ids, so those of one level are numbered in the order of their seats."""
    levels = [None if chair.player else chair.computer for chair in table.chairs]
    return [
        chair.player or f"{chair.computer} {levels[: seat + 1].count(chair.computer)}"
        for seat, chair in enumerate(table.chairs)
    ]
