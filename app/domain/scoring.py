"""What an ended game is worth to the people who played it."""

from app.domain.table import Table

XP_FOR_BEATING = {"easy": 10, "medium": 20, "hard": 40, "person": 30}


def counts(table: Table) -> bool:
    return table.status == "finished" and not table.terms.practice


def xp_won(table: Table, seat: int) -> int:
    """Points for a person who held the seat as it went out first; none for anyone else.

    A seat that is out never changes hands, so whoever holds it now held it then.
    """
    if table.game is None or not counts(table):
        return 0
    if seat != table.game.order[0] or not table.chairs[seat].is_person:
        return 0
    beaten = table.chairs[:seat] + table.chairs[seat + 1 :]
    return sum(XP_FOR_BEATING[chair.computer or "person"] for chair in beaten)


def rated_ranks(table: Table) -> dict[str, int]:
    """Each player's rank, 0 for the best, or nothing if the game moves no rating.

    Those who left rank last, the first to leave lowest. If the game did not finish, those who
    stayed share the first rank.
    """
    if table.game is None or not table.terms.rated:
        return {}
    order = table.game.order if table.status == "finished" else ()
    standing = {
        chair.player: (1, -chair.left_at)
        if chair.left_at
        else (0, order.index(seat) if order else 0)
        for seat, chair in enumerate(table.chairs)
        if chair.player
    }
    levels = sorted(set(standing.values()))
    if len(levels) == 1:
        return {}
    return {player: levels.index(level) for player, level in standing.items()}
