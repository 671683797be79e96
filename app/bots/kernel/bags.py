"""A bag is a set of cards without suits in one integer: four bits count each rank.

A rank is its height, 0 for a two up to 12 for an ace. Bags add and subtract like numbers.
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
