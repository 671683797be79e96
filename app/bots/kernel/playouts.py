"""Playouts: simulated games that follow a move, on random deals of the unseen cards."""

import numpy as np

from app.bots.kernel.bags import RANK_COUNT
from app.bots.kernel.dealing import deal_face_down_and_stock, likely_card, roll, start_play
from app.bots.kernel.game import GAME, NOBODY, make_move, unseen_by
from app.bots.kernel.jit import Struct, compiled, entry_point
from app.bots.kernel.styles import CASUAL, SHARP, STYLES, move_in_style, sharp_move, worth_of
from app.domain.rules.options import HAND_SIZE, MAX_SEATS

BELIEF = np.dtype(
    [
        ("hidden_count", "i8", (MAX_SEATS,)),
        ("full_strength", "i8"),
        ("rank_weights", "f8", (MAX_SEATS, HAND_SIZE, RANK_COUNT)),
        ("style_odds", "f8", (MAX_SEATS, len(STYLES))),
    ]
)
"""What the searching seat, always seat 0, believes about the others' hidden cards and styles.

With `full_strength`, a SHARP opponent is never replaced by a faster style.
"""

CANDIDATE = np.dtype(
    [("game", GAME), ("move", "i8"), ("worth", "f8"), ("deals", "i8"), ("number", "i8")], align=True
)
"""A move to try, in the game as seat 0 sees it. `worth` sums its results over `deals` deals."""

START = 0
"""A pseudo-move for comparing layouts: finish the set-up and start play."""

_STYLE_COUNT = len(STYLES)
_STEPS_PER_DEAL = 3
_LONGEST_PLAYOUT = 1000  # in moves; the others may be able to skip seat 0 for ever
_SEED_STRIDE = np.uint64(0x9E3779B97F4A7C15)  # the golden ratio spreads the seeds evenly


@entry_point
def run_playouts(
    candidates: Struct, belief: Struct, network: Struct, workspace: Struct, steps: int, turns: int
) -> None:
    """Play each candidate for `turns` turns on one deal after another, until `steps` are used.

    A step is one position evaluated. All candidates get the same deals, so that luck cancels out.
    """
    game, seed = workspace.game, workspace.state
    workspace.steps = 0
    while workspace.steps < steps:
        seed += _SEED_STRIDE
        for candidate in candidates:
            workspace.state = seed
            workspace.game = candidate.game
            deal_unseen(game, belief, workspace)
            workspace.steps += _STEPS_PER_DEAL
            if candidate.move == START:
                start_play(game, workspace)
            else:
                make_move(game, candidate.move)
            candidate.worth += _play_on(game, network, workspace, turns)
            candidate.deals += 1


@entry_point
def evaluate_moves(candidates: Struct, network: Struct, workspace: Struct) -> None:
    """Set each candidate's `worth` from the network alone, with no playouts."""
    for candidate in candidates:
        candidate.worth = worth_of(candidate.game, candidate.move, network, workspace)


@compiled
def deal_unseen(game: Struct, belief: Struct, dice: Struct) -> None:
    """Deal the cards that seat 0 cannot see, and pick a style for each opponent, by `belief`."""
    unseen = unseen_by(game, game.turn)
    game.style[0] = SHARP
    for seat in range(1, game.seat_count):
        for index in range(belief.hidden_count[seat]):
            card = likely_card(unseen, belief.rank_weights[seat, index], dice)
            game.hand[seat] += card
            unseen -= card
        style, mark = 0, roll(dice) - belief.style_odds[seat, 0]
        while mark > 0 and style < _STYLE_COUNT - 1:
            style += 1
            mark -= belief.style_odds[seat, style]
        # SHARP runs the network, which is slow. So with n opponents, only 1 in n keeps that style,
        # and the others play CASUAL.
        is_too_slow = style == SHARP and roll(dice) * (game.seat_count - 1) > 1
        game.style[seat] = CASUAL if is_too_slow and not belief.full_strength else style
    deal_face_down_and_stock(game, unseen, dice)


@compiled
def _play_on(game: Struct, network: Struct, workspace: Struct, turns: int) -> float:
    """Play until seat 0 has had `turns` turns or a seat is out, and return seat 0's win chance."""
    for _ in range(_LONGEST_PLAYOUT):
        if game.winner != NOBODY:
            break
        if game.turn == 0:
            turns -= 1
            move, worth = sharp_move(game, network, workspace, turns <= 0)
            if turns <= 0 and worth >= 0:
                return worth
        else:
            move = move_in_style(game, network, workspace)
        make_move(game, move)
    return 1.0 if game.winner == 0 else 0.0
