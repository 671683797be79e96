"""A bag is a multiset of ranks packed into one integer, with four bits for each rank's count.

Ranks are numbered from 0 for a two to 12 for an ace, and suits are dropped. Bags can be added and
subtracted with + and -. A mask has all four bits set for some ranks, so `bag & mask` keeps only
those.
"""

from collections.abc import Iterable

from app.bots.kernel.jit import compiled, leading_zeros, trailing_zeros
from app.domain.rules.cards import HEIGHT, RANKS, Card, rank_of

RANK_COUNT = len(RANKS)
TWO, TEN = HEIGHT["2"], HEIGHT["T"]
NO_RANK = RANK_COUNT
ONE_OF_EACH = 0x1111111111111
WHOLE_DECK = 4 * ONE_OF_EACH


def pack(cards: Iterable[Card]) -> int:
    return sum(1 << 4 * HEIGHT[rank_of(card)] for card in cards)


@compiled
def bag_of(rank: int, count: int) -> int:
    return count << 4 * rank


@compiled
def count_of(bag: int, rank: int) -> int:
    return bag >> 4 * rank & 15


@compiled
def without(bag: int, rank: int) -> int:
    return bag & ~(15 << 4 * rank)


@compiled
def size(bag: int) -> int:
    """The number of cards in the bag. The multiplication adds up all its bytes at once."""
    pairs = (bag + (bag >> 4)) & 0x0F0F0F0F0F0F0F
    return pairs * 0x01010101010101 >> 48 & 255


@compiled
def one_of_each(bag: int) -> int:
    return (bag | bag >> 1 | bag >> 2) & ONE_OF_EACH


@compiled
def lowest(bag: int) -> int:
    return int(trailing_zeros(bag) >> 2)


@compiled
def highest(bag: int) -> int:
    return int((63 - leading_zeros(bag)) >> 2)
