"""The same two accounts cannot feed each other points and rating all day."""

from itertools import combinations

from app.domain.scoring import GAMES_A_DAY
from app.domain.table import Table
from app.store import UnitOfWork


def day_of(now: int) -> int:
    """In UTC."""
    return now // 86_400_000


def settle_at_the_deal(work: UnitOfWork, table: Table) -> Table:
    """Notes who plays as a bot, and which pairs are past their games for today."""
    if table.terms.practice:
        return table
    bots = {
        player for player, named in work.store.players.names(table.players).items() if named.bot
    }
    chairs = tuple(chair._replace(bot=chair.player in bots) for chair in table.chairs)
    pairs = {
        seats: (table.player_at(seats[0]), table.player_at(seats[1]))
        for seats in combinations([n for n, chair in enumerate(chairs) if chair.player], 2)
    }
    site, day, capped = table.terms.site, day_of(table.updated_at), []
    counts = work.store.history.meetings(site, day, list(pairs.values())) if pairs else []
    for (seats, pair), count in zip(pairs.items(), counts, strict=True):
        limit = GAMES_A_DAY["bots" if bots.issuperset(pair) else "people"]
        if count < limit:
            work.history.count_meeting(site, day, pair, limit)
        else:
            capped.append(seats)
    terms = table.terms._replace(rated=False) if capped else table.terms
    return table._replace(chairs=chairs, terms=terms, capped=tuple(capped))
