"""Keeps two accounts from feeding each other points and rating all day."""

from itertools import combinations

from app.domain.scoring import GAMES_PER_DAY, day_of
from app.domain.table import Table
from app.store import UnitOfWork


def apply_daily_cap(work: UnitOfWork, table: Table) -> Table:
    """At the deal: count this game for each pair of players, or note that the pair is past the cap.

    The cap is higher between bots, so this also notes in each chair whether its player is one.
    """
    if table.is_practice:
        return table
    names = work.store.players.names(table.players)
    bots = {player for player, named in names.items() if named.bot}
    chairs = tuple(chair._replace(bot=chair.player in bots) for chair in table.chairs)
    pairs = _pairs(table)
    site, day, capped = table.terms.site, day_of(table.updated_at), []
    counts = work.store.history.meetings(site, day, list(pairs.values())) if pairs else []
    for (seats, pair), count in zip(pairs.items(), counts, strict=True):
        limit = GAMES_PER_DAY["bots" if bots.issuperset(pair) else "people"]
        if count < limit:
            work.history.count_meeting(site, day, pair, limit)
        else:
            capped.append(seats)
    return table._replace(chairs=chairs, stakes=table.stakes._replace(capped_pairs=tuple(capped)))


def give_back(work: UnitOfWork, table: Table) -> None:
    """For a game that has given nobody anything: it does not count towards the cap after all."""
    if table.started_at is not None and not table.is_practice:
        for seats, pair in _pairs(table).items():
            if seats not in table.stakes.capped_pairs:
                work.history.uncount_meeting(table.terms.site, day_of(table.started_at), pair)


def _pairs(table: Table) -> dict[tuple[int, int], tuple[str, str]]:
    """The ids of each two players, by their seats."""
    seats = [seat for seat, chair in enumerate(table.chairs) if chair.player]
    return {(a, b): (table.player_at(a), table.player_at(b)) for a, b in combinations(seats, 2)}
