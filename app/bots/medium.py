"""`medium` follows the plain advice, unless the game is going round in circles."""

from random import Random

from app.domain.rules.advice import plain_advice
from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight


def choose(sight: Sight, dice: Random) -> Move:
    return break_loop(sight, dice) or plain_advice(sight)


def break_loop(sight: Sight, dice: Random) -> Move | None:
    """Now and then a play at random, the more often the more positions have come back."""
    if dice.random() >= min(sight.repeats / 12, 0.5):
        return None
    plays = [move for move in legal_moves(sight) if move.type == "play"]
    return dice.choice(plays) if plays else None
