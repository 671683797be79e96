"""What an ended game is worth to the people who played it."""

from app.domain.table import Table

XP_FOR_BEATING = {"easy": 10, "medium": 20, "tricky": 30, "hard": 40, "person": 30}

COMPUTER_RATINGS = {"easy": 1620, "medium": 1800, "tricky": 1970, "hard": 2280}
"""From arena results against `medium`: 400 points are odds of ten to one."""


GAMES_A_DAY = {"people": 10, "bots": 100}
"""How many games between the same two count in a UTC day."""


def counts(table: Table) -> bool:
    return table.status == "finished" and not table.terms.practice


def has_won(table: Table, seat: int) -> bool:
    """Only a person who held the seat as it went out first, and took no hint.

    A seat that is out never changes hands, so whoever holds it now held it then.
    """
    is_first = counts(table) and table.place_of(seat) == 1
    return is_first and table.chairs[seat].is_person and not table.assisted


def has_lost(table: Table, seat: int) -> bool:
    return counts(table) and table.place_of(seat) == len(table.chairs)


def xp_won(table: Table, seat: int) -> int:
    if not has_won(table, seat):
        return 0
    return sum(
        XP_FOR_BEATING[chair.computer or "person"]
        for other, chair in enumerate(table.chairs)
        if other != seat and (min(seat, other), max(seat, other)) not in table.capped
    )


def rated_ranks(table: Table) -> dict[int, int]:
    """Each seat's rank, 0 for the best, or nothing if the game moves no rating.

    Those who left rank last, the first to leave lowest. If the game did not finish, those who
    stayed share the first rank.
    """
    if table.game is None or not table.terms.rated or table.called_off:
        return {}
    order = table.game.order if table.status == "finished" else ()
    standing = {
        seat: (1, -chair.left_at) if chair.left_at else (0, order.index(seat) if order else 0)
        for seat, chair in enumerate(table.chairs)
    }
    levels = sorted(set(standing.values()))
    if len(levels) == 1:
        return {}
    return {seat: levels.index(level) for seat, level in standing.items()}
