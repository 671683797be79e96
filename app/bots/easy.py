"""`easy` plays like a child who knows the rules: it means well, but its mind wanders."""

from random import Random

from app.bots import medium
from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import READY, Move
from app.domain.rules.sight import Sight

_STOPS_SWAPPING = 0.4
_PLAYS_ANYTHING = 0.55


def choose(sight: Sight, dice: Random) -> Move:
    if sight.phase == "setup":
        return READY if dice.random() < _STOPS_SWAPPING else medium.choose(sight, dice)
    # A child never takes the pile while it holds a card that fits.
    tempting = [move for move in legal_moves(sight) if move.type in ("play", "flip")]
    if tempting and dice.random() < _PLAYS_ANYTHING:
        return dice.choice(tempting)
    return medium.choose(sight, dice)
