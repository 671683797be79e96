"""Teaches the network by temporal differences: each guess is pulled towards the later ones."""

import numpy as np

from app.bots.kernel.bags import WHOLE_DECK, bag_of, count_of, highest, lowest
from app.bots.kernel.dealing import (
    pick,
    put_best_face_up,
    put_down,
    roll,
    shuffle_out,
    start_play,
    swap,
)
from app.bots.kernel.game import CHANCE, NOBODY, draw, list_moves, make_move
from app.bots.kernel.jit import Record, compiled, entry_point
from app.bots.kernel.network import OUTPUT, THOUGHT, think
from app.bots.kernel.styles import SHARP, move_in_style, sharp_move, worth_of
from app.bots.kernel.vectors import WIDTH
from app.domain.rules.options import POSITIONS

LESSON = np.dtype(
    [("thought", THOUGHT), ("seat", "i8"), ("best_worth", "f8"), ("explored", "?")], align=True
)
LONGEST_GAME = 600  # in moves; a longer one counts as lost by all

_EXPLORATION = 0.02
_TRACE = 0.8  # how much of a target comes from beyond the next guess
_PATIENCE = 0.995  # a win is worth a little less each turn, so that dawdling does not pay


@entry_point
def practise(
    table: Record,
    stacking: bool,
    games: int,
    rate: float,
    network: Record,
    desk: Record,
    lessons: Record,
) -> int:
    """Play and learn from games with this table's rules and styles. Counts the wins of seat 0."""
    game = desk.game
    wins = 0
    for _ in range(games):
        desk.game = table
        _deal(game, stacking, desk)
        count = _play(game, network, desk, lessons)
        for seat in range(game.seat_count):
            _learn(lessons[:count], seat, game.winner == seat, rate, network)
        wins += game.winner == 0
    return wins


@compiled
def _deal(game: Record, stacking: bool, dice: Record) -> None:
    for seat in range(game.seat_count):
        game.face_down_count[seat] = POSITIONS
    shuffle_out(game, WHOLE_DECK, dice)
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
def _try_a_layout(game: Record, seat: int, stacking: bool, dice: Record) -> None:
    """Mostly sensible, but varied enough to learn what any layout is worth."""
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
def _play(game: Record, network: Record, desk: Record, lessons: Record) -> int:
    count = 0
    for _ in range(LONGEST_GAME):
        if game.style[game.turn] != SHARP:
            move, worth = move_in_style(game, network, desk), -1.0
        else:
            move, worth = sharp_move(game, network, desk, True)
        if worth >= 0:
            lesson = lessons[count]
            lesson.seat, lesson.best_worth = game.turn, worth
            lesson.explored = roll(desk) < _EXPLORATION
            if lesson.explored:
                move = desk.moves[pick(desk, list_moves(game, desk.moves))]
            worth_of(game, move, network, desk)
            lesson.thought = desk.thought
            count += desk.trial.winner == NOBODY and move != CHANCE
        make_move(game, move)
        if game.winner != NOBODY:
            break
    return count


@compiled
def _learn(lessons: Record, seat: int, won: bool, rate: float, network: Record) -> None:
    target = 1.0 if won else 0.0
    for index in range(len(lessons) - 1, -1, -1):
        lesson = lessons[index]
        if lesson.seat == seat:
            _nudge(network, lesson.thought, target, rate)
            # What followed a random move says nothing about the moves before it.
            trace = 0.0 if lesson.explored else _TRACE
            target = _PATIENCE * (trace * target + (1 - trace) * lesson.best_worth)


@compiled
def _nudge(network: Record, thought: Record, target: float, rate: float) -> None:
    """One step down the gradient of the cross-entropy."""
    stage = thought.stage
    step = np.float32(rate * (target - think(network, thought)))
    for unit in range(WIDTH):
        active = max(thought.sums[unit], np.float32(0))
        thought.sums[unit] = step * network.weights[stage, OUTPUT, unit] if active else 0
        network.weights[stage, OUTPUT, unit] += np.float32(0.1) * step * active
    for index in range(thought.count):
        row = thought.on[index]
        for unit in range(WIDTH):
            network.weights[stage, row, unit] += thought.sums[unit]
