"""`medium` follows the plain advice, unless the game is going round in circles."""

from random import Random

from app.domain.rules.advice import plain_advice
from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight


def choose(sight: Sight, dice: Random) -> Move:
    return break_loop(sight, dice) or plain_advice(sight)


def break_loop(sight: Sight, dice: Random) -> Move | None:
    """Sometimes return a random play, to get out of a loop. Otherwise return None.

    The probability is 1/12 for each repeated position, up to 1/2.
    """
    if dice.random() >= min(sight.repeats / 12, 0.5):
        return None
    plays = [move for move in legal_moves(sight) if move.type == "play"]
    return dice.choice(plays) if plays else None
