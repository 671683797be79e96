"""Tries a move on many deals of the unseen cards."""

import numpy as np

from app.bots.kernel.bags import RANK_COUNT
from app.bots.kernel.dealing import likely_card, roll, shuffle_out, start_play
from app.bots.kernel.game import GAME, NOBODY, make_move, unseen_by
from app.bots.kernel.jit import Record, compiled, entry_point
from app.bots.kernel.styles import CASUAL, SHARP, STYLES, move_in_style, sharp_move, worth_of
from app.domain.rules.options import HAND_SIZE, MAX_SEATS

BELIEF = np.dtype(
    [
        ("hidden_count", "i8", (MAX_SEATS,)),
        ("spares_no_time", "i8"),
        ("hunches", "f8", (MAX_SEATS, HAND_SIZE, RANK_COUNT)),
        ("style_odds", "f8", (MAX_SEATS, len(STYLES))),
    ]
)
"""What the searching seat, always seat 0 here, suspects about the others."""

CANDIDATE = np.dtype(
    [("game", GAME), ("move", "i8"), ("worth", "f8"), ("deals", "i8"), ("number", "i8")], align=True
)
"""A move, in the game as seat 0 sees it, and the sum of its prospects on the deals tried."""

START = 0
"""In place of a move: finish the set-up and start play."""

_STYLE_COUNT = len(STYLES)
_STEPS_FOR_A_DEAL = 3
_LONGEST_PLAYOUT = 1000  # in moves; the others may be able to skip seat 0 for ever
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
            candidate.deals += 1


@entry_point
def glance(candidates: Record, network: Record, desk: Record) -> None:
    """Judge each candidate's move as it stands, with no look ahead."""
    for candidate in candidates:
        candidate.worth = worth_of(candidate.game, candidate.move, network, desk)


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
        style, mark = 0, roll(dice) - belief.style_odds[seat, 0]
        while mark > 0 and style < _STYLE_COUNT - 1:
            style += 1
            mark -= belief.style_odds[seat, style]
        # The network's style is dear, so a full table has no more of it than a duel.
        is_too_dear = style == SHARP and roll(dice) * (game.seat_count - 1) > 1
        game.style[seat] = CASUAL if is_too_dear and not belief.spares_no_time else style
    shuffle_out(game, unseen, dice)


@compiled
def _play_on(game: Record, network: Record, desk: Record, turns: int) -> float:
    for _ in range(_LONGEST_PLAYOUT):
        if game.winner != NOBODY:
            break
        if game.turn == 0:
            turns -= 1
            move, worth = sharp_move(game, network, desk, turns <= 0)
            if turns <= 0 and worth >= 0:
                return worth
        else:
            move = move_in_style(game, network, desk)
        make_move(game, move)
    return 1.0 if game.winner == 0 else 0.0
