"""A bag is a multiset of ranks packed into one integer, with four bits for each rank's count.

Ranks are numbered from 0 for a two to 12 for an ace and 13 for a joker, and suits are dropped. Bags
can be added and subtracted with + and -. A mask has all four bits set for some ranks, so
`bag & mask` keeps only those.
"""

from collections.abc import Iterable

import numpy as np

from app.bots.kernel.jit import compiled, leading_zeros, trailing_zeros
from app.domain.rules.cards import ALL_RANKS, HEIGHT, RANKS, Card, Rank, rank_of

RANK_COUNT = len(ALL_RANKS)
TWO, TEN, JOKER = HEIGHT["2"], HEIGHT["T"], HEIGHT["X"]
NO_RANK = RANK_COUNT
HIGH_RANKS = RANKS[TEN + 1 :]  # jack to ace
_ONE_OF_EACH = int("1" * RANK_COUNT, 16)
_EVERY_OTHER_RANK = 0x0F0F0F0F0F0F0F0F


def pack(cards: Iterable[Card]) -> int:
    return sum(1 << 4 * HEIGHT[rank_of(card)] for card in cards)


def mask_of(ranks: Iterable[Rank]) -> int:
    return 15 * pack(ranks)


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
    pairs = (bag & _EVERY_OTHER_RANK) + (bag >> 4 & _EVERY_OTHER_RANK)
    # The product overflows. That is defined only for unsigned numbers: for signed ones, the
    # compiler assumes that it never happens.
    return int(np.int64(np.uint64(pairs) * np.uint64(0x0101010101010101) >> np.uint64(56)))


@compiled
def one_of_each(bag: int) -> int:
    return (bag | bag >> 1 | bag >> 2 | bag >> 3) & _ONE_OF_EACH


@compiled
def lowest(bag: int) -> int:
    return int(trailing_zeros(bag) >> 2)


@compiled
def highest(bag: int) -> int:
    return int((63 - leading_zeros(bag)) >> 2)
