"""The plain advice: how a sensible beginner plays."""

from .cards import Card, rank_of
from .effects import effects
from .legal import legal_moves
from .moves import READY, Move
from .sight import Sight

WORST_TO_BEST = "3456789JQKA2T"


def plain_advice(sight: Sight) -> Move:
    """The advised move of a seat that may move."""
    if sight.phase == "setup":
        return _best_cards_face_up(sight)
    return advice_first(sight)[0]


def advice_first(sight: Sight) -> list[Move]:
    """The legal moves, led by `ready` in set-up and by the plain advice in play."""
    moves = legal_moves(sight)
    effect_of = effects(sight.rules)

    def reluctance(move: Move) -> tuple[int, int]:
        if move.type != "play":
            return 4, 0
        effect = effect_of[rank_of(move.cards[0])]
        if not effect.always_fits:
            return 0, 0  # the sort is stable, and these are already listed best first
        return 1 if effect.transparent else 3 if effect.burns else 2, len(move.cards)

    return sorted(moves, key=reluctance)


def _best_cards_face_up(sight: Sight) -> Move:
    def worth(card: Card) -> int:
        return WORST_TO_BEST.index(rank_of(card))

    gains = [
        (worth(move.hand) - worth(move.face_up), move)
        for move in legal_moves(sight)
        if move.type == "swap"
    ]
    gain, swap = max(gains, default=(0, READY))
    return swap if gain > 0 else READY
