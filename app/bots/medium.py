"""`medium` follows the plain advice, unless the game is going round in circles."""

from random import Random

from app.domain.advice import plain_advice
from app.domain.legal import legal_moves
from app.domain.moves import Move
from app.domain.sight import Sight


def choose(sight: Sight, dice: Random) -> Move:
    return way_out(sight, dice) or plain_advice(sight)


def way_out(sight: Sight, dice: Random) -> Move | None:
    """Any legal move, the more often the longer a circle lasts. None while there is no circle."""
    if dice.random() < min(sight.repeats / 4, 0.5):
        return dice.choice(legal_moves(sight))
    return None
