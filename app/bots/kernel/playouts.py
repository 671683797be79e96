"""Tries a move on many deals of the unseen cards."""

import numpy as np

from app.bots.kernel.bags import RANK_COUNT
from app.bots.kernel.dealing import likely_card, roll, shuffle_out, start_play
from app.bots.kernel.game import GAME, NOBODY, make_move, unseen_by
from app.bots.kernel.jit import Record, compiled, entry_point
from app.bots.kernel.styles import CASUAL, PLAIN, SHARP, move_in_style, sharp_move
from app.domain.rules.options import HAND_SIZE, MAX_SEATS

BELIEF = np.dtype(
    [
        ("hidden_count", "i8", (MAX_SEATS,)),
        ("hunches", "f8", (MAX_SEATS, HAND_SIZE, RANK_COUNT)),
        ("plain_odds", "f8", (MAX_SEATS,)),
    ]
)
"""What the searching seat, always seat 0 here, suspects about the others."""

CANDIDATE = np.dtype(
    [("game", GAME), ("move", "i8"), ("worth", "f8"), ("number", "i8")], align=True
)
"""A move, in the game as seat 0 sees it, and the sum of its prospects on the deals tried."""

START = 0
"""In place of a move: finish the set-up and start play."""

_SHARP_SHARE = 0.3
_STEPS_FOR_A_DEAL = 3
_SEED_STRIDE = np.uint64(0x9E3779B97F4A7C15)  # the golden ratio spreads the seeds evenly


@entry_point
def try_out(
    candidates: Record, belief: Record, network: Record, desk: Record, steps: int, turns: int
) -> None:
    """Play every candidate for some turns on one deal after another, until the steps are spent.

    A step is one position judged. All meet the same deals, so that luck cancels out.
    """
    game, seed = desk.game, desk.state
    desk.steps = 0
    while desk.steps < steps:
        seed += _SEED_STRIDE
        for candidate in candidates:
            desk.state = seed
            desk.game = candidate.game
            imagine(game, belief, desk)
            desk.steps += _STEPS_FOR_A_DEAL
            if candidate.move == START:
                start_play(game, desk)
            else:
                make_move(game, candidate.move)
            candidate.worth += _play_on(game, network, desk, turns)


@compiled
def imagine(game: Record, belief: Record, dice: Record) -> None:
    """Fill in all that seat 0 cannot see."""
    unseen = unseen_by(game, game.turn)
    game.style[0] = SHARP
    for seat in range(1, game.seat_count):
        for index in range(belief.hidden_count[seat]):
            card = likely_card(unseen, belief.hunches[seat, index], dice)
            game.hand[seat] += card
            unseen -= card
        if roll(dice) < belief.plain_odds[seat]:
            game.style[seat] = PLAIN
        else:
            game.style[seat] = (
                SHARP if roll(dice) < _SHARP_SHARE / (game.seat_count - 1) else CASUAL
            )
    shuffle_out(game, unseen, dice)


@compiled
def _play_on(game: Record, network: Record, desk: Record, turns: int) -> float:
    """This ends: between turns of seat 0 the others shed cards, and so do its own blind moves."""
    while game.winner == NOBODY:
        if game.turn == 0:
            turns -= 1
            move, worth = sharp_move(game, network, desk, turns <= 0)
            if turns <= 0 and worth >= 0:
                return worth
        else:
            move = move_in_style(game, network, desk)
        make_move(game, move)
    return 1.0 if game.winner == 0 else 0.0
