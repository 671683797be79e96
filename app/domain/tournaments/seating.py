"""Who plays whom in a round.

The players are sorted by their points and cut into tables. Then anyone who sits with someone that
they should avoid trades places with a player nearby in the order, if that helps.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from app.domain.rules.options import MIN_SEATS

Reluctance = Mapping[str, Counter[str]]
"""For each two players, how bad it would be to seat them together."""

_BLOCK_COUNTS_AS_MEETINGS = 3
# A trade reaches this many places up or down, which keeps the points at a table similar.
_REACH = 20
_MOST_PASSES = 4


def table_sizes(players: int, table_size: int) -> list[int]:
    """As few tables as will do, with sizes that differ by one at most. Nobody sits alone."""
    tables = min(-(-players // table_size), players // MIN_SEATS)
    size, larger = divmod(players, tables)
    return [size] * (tables - larger) + [size + 1] * larger


def reluctance(
    earlier_tables: Iterable[Sequence[str]], blocks: Iterable[tuple[str, str]]
) -> Reluctance:
    costs: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for table in earlier_tables:
        for player, other in permutations(table, 2):
            costs[player][other] += 1
    for player, other in blocks:
        costs[player][other] += _BLOCK_COUNTS_AS_MEETINGS
        costs[other][player] += _BLOCK_COUNTS_AS_MEETINGS
    return costs


def seat_round(
    drawn: Sequence[str], points: Mapping[str, float], costs: Reluctance, table_size: int
) -> list[list[str]]:
    """The players of each table, from the leaders down.

    `drawn` has the players in a random order. That decides between equal points, and who gets which
    seat at a table.
    """
    order = sorted(drawn, key=lambda player: -points.get(player, 0))
    table_at: list[range] = []  # for each place in the order, the places of its whole table
    for size in table_sizes(len(order), table_size):
        table_at += [range(len(table_at), len(table_at) + size)] * size

    for _ in range(_MOST_PASSES):
        trades = [_trade_if_better(order, table_at, place, costs) for place in range(len(order))]
        if not any(trades):
            break

    lot = {player: number for number, player in enumerate(drawn)}
    tables = [[order[place] for place in places] for places in dict.fromkeys(table_at)]
    return [sorted(table, key=lot.__getitem__) for table in tables]


def _trade_if_better(
    order: list[str], table_at: list[range], place: int, costs: Reluctance
) -> bool:
    """Make the nearest trade for the player at this place that lowers the cost, if there is one."""

    def cost(player: str, at: int) -> int:
        own = costs[player]
        return sum(own.get(order[other], 0) for other in table_at[at] if other != at)

    player = order[place]
    if not (present := cost(player, place)):
        return False
    nearby = range(max(0, place - _REACH), min(len(order), place + _REACH + 1))
    for there in sorted(nearby, key=lambda there: abs(there - place)):
        if there in table_at[place]:
            continue
        other = order[there]
        if cost(player, there) + cost(other, place) < present + cost(other, there):
            order[place], order[there] = other, player
            return True
    return False
