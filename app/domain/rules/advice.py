"""The plain advice: the simple strategy of a sensible beginner, which `medium` follows.

In set-up, put the best cards face up. In play, play every card of the lowest rank that fits, and
save the ranks that always fit for last.
"""

from .cards import JOKER, Card, Rank, rank_of
from .legal import legal_moves
from .moves import READY, Move
from .options import Rules
from .sight import Sight

WORST_TO_BEST = "3456789JQKA2TX"


def plain_advice(sight: Sight) -> Move:
    """The move that the plain advice picks. The seat must have a legal move."""
    if sight.phase == "setup":
        return _best_cards_face_up(sight)
    return advice_first(sight)[0]


def advice_first(sight: Sight) -> list[Move]:
    """The legal moves. The first is `ready` in set-up, and the plain advice in play."""
    kept = kept_for_last(sight.rules)

    def priority(move: Move) -> tuple[int, int]:
        if move.type != "play":
            return len(kept) + 1, 0
        if (rank := rank_of(move.cards[0])) in kept:
            return kept.index(rank) + 1, len(move.cards)
        return 0, 0  # the sort is stable, and these are already listed best first

    return sorted(legal_moves(sight), key=priority)


def kept_for_last(rules: Rules) -> list[Rank]:
    """The ranks that always fit, in the order in which the plain advice uses them up."""
    joker = JOKER if rules.jokers else None
    return list(filter(None, (rules.transparent_rank, rules.wild_rank, "2", "T", joker)))


def _best_cards_face_up(sight: Sight) -> Move:
    """The swap that most improves the face-up cards, or `ready` if none improves them."""

    def worth(card: Card) -> int:
        return WORST_TO_BEST.index(rank_of(card))

    gains = [
        (worth(move.hand) - worth(move.face_up), move)
        for move in legal_moves(sight)
        if move.type == "swap"
    ]
    gain, swap = max(gains, default=(0, READY))
    return swap if gain > 0 else READY
