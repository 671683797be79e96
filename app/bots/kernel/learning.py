"""Trains the network by TD(lambda): each prediction is moved towards the later ones in its game."""

import numpy as np

from app.bots.kernel.bags import bag_of, count_of, highest, lowest
from app.bots.kernel.dealing import (
    deal_face_down_and_stock,
    pick,
    put_best_face_up,
    put_down,
    roll,
    start_play,
    swap,
)
from app.bots.kernel.game import CHANCE, NOBODY, draw, list_moves, make_move
from app.bots.kernel.jit import Struct, compiled, entry_point
from app.bots.kernel.network import EVALUATION, OUTPUT, forward_pass
from app.bots.kernel.styles import SHARP, move_in_style, sharp_move, worth_of
from app.bots.kernel.vectors import WIDTH
from app.domain.rules.options import POSITIONS

SAMPLE = np.dtype(
    [("evaluation", EVALUATION), ("seat", "i8"), ("best_worth", "f8"), ("explored", "?")],
    align=True,
)
LONGEST_GAME = 600  # in moves; a longer one counts as lost by all

_EXPLORATION = 0.02
_LAMBDA = 0.8  # the share of a target that comes from beyond the next prediction
_DISCOUNT = 0.995  # a win is worth a little less each turn, so that stalling does not pay


@entry_point
def practise(
    table: Struct,
    stacking: bool,
    games: int,
    rate: float,
    network: Struct,
    workspace: Struct,
    samples: Struct,
) -> int:
    """Play games with this table's rules and styles, and learn from each.

    Returns how many of them seat 0 won.
    """
    game = workspace.game
    wins = 0
    for _ in range(games):
        workspace.game = table
        _deal(game, stacking, workspace)
        count = _play(game, network, workspace, samples)
        for seat in range(game.seat_count):
            _learn(samples[:count], seat, game.winner == seat, rate, network)
        wins += game.winner == 0
    return wins


@compiled
def _deal(game: Struct, stacking: bool, dice: Struct) -> None:
    for seat in range(game.seat_count):
        game.face_down_count[seat] = POSITIONS
    deal_face_down_and_stock(game, game.deck, dice)
    for seat in range(game.seat_count):
        for position in range(POSITIONS):
            game.stock_count -= 1
            game.face_up[seat, position] = bag_of(game.stock[game.stock_count], 1)
        draw(game, seat)
    for seat in range(game.seat_count):
        if game.style[seat] == SHARP:
            _try_a_layout(game, seat, stacking, dice)
    start_play(game, dice)


@compiled
def _try_a_layout(game: Struct, seat: int, stacking: bool, dice: Struct) -> None:
    """Set up a seat mostly by the plain advice, with random changes so that all layouts occur."""
    game.ready[seat] = True
    for _ in range(2):
        if game.swap:
            put_best_face_up(game, seat)
        while game.swap and roll(dice) < 0.3:
            rank = lowest(game.hand[seat]) if roll(dice) < 0.4 else highest(game.hand[seat])
            swap(game, seat, rank, pick(dice, POSITIONS))
        for position in range(POSITIONS):
            rank = lowest(game.face_up[seat, position])
            if stacking and game.stock_count and count_of(game.hand[seat], rank) and pick(dice, 4):
                put_down(game, seat, rank, position)
                draw(game, seat)


@compiled
def _play(game: Struct, network: Struct, workspace: Struct, samples: Struct) -> int:
    count = 0
    for _ in range(LONGEST_GAME):
        if game.style[game.turn] != SHARP:
            move, worth = move_in_style(game, network, workspace), -1.0
        else:
            move, worth = sharp_move(game, network, workspace, True)
        if worth >= 0:
            sample = samples[count]
            sample.seat, sample.best_worth = game.turn, worth
            sample.explored = roll(workspace) < _EXPLORATION
            if sample.explored:
                move = workspace.moves[pick(workspace, list_moves(game, workspace.moves))]
            worth_of(game, move, network, workspace)
            sample.evaluation = workspace.evaluation
            count += workspace.trial.winner == NOBODY and move != CHANCE
        make_move(game, move)
        if game.winner != NOBODY:
            break
    return count


@compiled
def _learn(samples: Struct, seat: int, won: bool, rate: float, network: Struct) -> None:
    target = 1.0 if won else 0.0
    for index in range(len(samples) - 1, -1, -1):
        sample = samples[index]
        if sample.seat == seat:
            _gradient_step(network, sample.evaluation, target, rate)
            # What followed a random move says nothing about the moves before it.
            trace = 0.0 if sample.explored else _LAMBDA
            target = _DISCOUNT * (trace * target + (1 - trace) * sample.best_worth)


@compiled
def _gradient_step(network: Struct, evaluation: Struct, target: float, rate: float) -> None:
    """One step down the gradient of the cross-entropy."""
    stage = evaluation.stage
    step = np.float32(rate * (target - forward_pass(network, evaluation)))
    for unit in range(WIDTH):
        active = max(evaluation.sums[unit], np.float32(0))
        evaluation.sums[unit] = step * network.weights[stage, OUTPUT, unit] if active else 0
        network.weights[stage, OUTPUT, unit] += np.float32(0.1) * step * active
    for index in range(evaluation.count):
        row = evaluation.on[index]
        for unit in range(WIDTH):
            network.weights[stage, row, unit] += evaluation.sums[unit]
