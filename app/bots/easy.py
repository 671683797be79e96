"""`easy` plays like `medium`, but often stops swapping early or plays any card that fits."""

from random import Random

from app.bots import medium
from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import READY, Move
from app.domain.rules.sight import Sight

_CHANCE_TO_STOP_SWAPPING = 0.4
_CHANCE_OF_RANDOM_PLAY = 0.55


def choose(sight: Sight, dice: Random) -> Move:
    if sight.phase == "setup":
        return READY if dice.random() < _CHANCE_TO_STOP_SWAPPING else medium.choose(sight, dice)
    # The random move is never a pick-up or a chance: a beginner plays a card if one fits.
    plays_and_flips = [move for move in legal_moves(sight) if move.type in ("play", "flip")]
    if plays_and_flips and dice.random() < _CHANCE_OF_RANDOM_PLAY:
        return dice.choice(plays_and_flips)
    return medium.choose(sight, dice)
