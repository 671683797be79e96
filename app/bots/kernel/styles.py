"""How the simulated players in a playout choose their moves."""

import numpy as np

from app.bots.kernel.bags import (
    HIGH_RANKS,
    JOKER,
    TEN,
    TWO,
    bag_of,
    count_of,
    lowest,
    mask_of,
    size,
    without,
)
from app.bots.kernel.dealing import pick, roll
from app.bots.kernel.game import (
    CHANCE,
    FIRST_POSITION,
    FLIP,
    GAME,
    MOST_MOVES,
    PICKUP,
    PICKUP_WITH,
    face_up_of,
    list_moves,
    may_add_face_up,
    move_without_drawing,
    seat_after,
)
from app.bots.kernel.jit import Struct, compiled
from app.bots.kernel.network import EVALUATION, evaluate
from app.domain.rules.cards import ALL_RANKS
from app.domain.rules.game import STARTING_ORDER
from app.domain.rules.options import POSITIONS

PLAIN, CASUAL, SHARP, HOARDING = STYLES = range(4)
"""The styles of play.

PLAIN follows the plain advice, and CASUAL sometimes departs from it at random. SHARP makes the move
that the network rates highest. HOARDING picks up good piles while the stock lasts.
"""

_TAKEN_FIRST = np.array([STARTING_ORDER.index(rank) for rank in ALL_RANKS])
_HIGH = mask_of(HIGH_RANKS)

WORKSPACE = np.dtype(
    [
        ("evaluation", EVALUATION),
        ("game", GAME),
        ("trial", GAME),
        ("moves", "i8", (MOST_MOVES,)),
        ("state", "u8"),
        ("steps", "i8"),
    ],
    align=True,
)
"""Scratch memory, passed in because the kernel cannot allocate any.

`state` is the state of the random generator, so a workspace also serves as `dice`. `steps` counts
the positions evaluated.
"""


@compiled
def move_in_style(game: Struct, network: Struct, workspace: Struct) -> int:
    style = game.style[game.turn]
    if style == SHARP:
        return sharp_move(game, network, workspace, False)[0]
    if style == HOARDING:
        return _hoarding_move(game)
    return plain_move(game) if style == PLAIN else _casual_move(game, workspace)


@compiled
def plain_move(game: Struct) -> int:
    cards = game.hand[game.turn] or face_up_of(game, game.turn)
    if not cards:
        return FLIP
    fitting = cards & game.fitting[game.demand]
    if not fitting:
        return CHANCE if game.chance and game.stock_count else _plain_pickup(game)
    if fitting & ~game.always_fitting:
        return _all_of(game, lowest(fitting & ~game.always_fitting))
    if count_of(fitting, game.transparent_rank):
        return _least_of(game, game.transparent_rank)
    if count_of(fitting, game.wild_rank):
        return _least_of(game, game.wild_rank)
    if count_of(fitting, TWO):
        return _least_of(game, TWO)
    return _least_of(game, TEN if count_of(fitting, TEN) else JOKER)


@compiled
def _plain_pickup(game: Struct) -> int:
    move, lowest_place = PICKUP, 99
    if game.pickup_takes_face_up and not game.hand[game.turn]:
        for position in range(POSITIONS):
            cards = game.face_up[game.turn, position]
            if cards and _TAKEN_FIRST[lowest(cards)] < lowest_place:
                move, lowest_place = PICKUP_WITH - position, _TAKEN_FIRST[lowest(cards)]
    return move


@compiled
def _hoarding_move(game: Struct) -> int:
    move, good = plain_move(game), size(game.pile & (_HIGH | game.always_fitting))
    if game.stock_count and game.voluntary_pickup and good and 2 * good >= size(game.pile):
        return PICKUP
    return bag_of(lowest(move), 1) if 0 < move < FIRST_POSITION and move & _HIGH else move


@compiled
def _all_of(game: Struct, rank: int) -> int:
    play = int(game.hand[game.turn] & bag_of(rank, 15))
    if play and not may_add_face_up(game):
        return play
    for position in range(POSITIONS):
        if count_of(game.face_up[game.turn, position], rank):
            play += game.face_up[game.turn, position] + (FIRST_POSITION << position)
    return play


@compiled
def _least_of(game: Struct, rank: int) -> int:
    if game.hand[game.turn]:
        return bag_of(rank, 1)
    play, fewest = 0, 99
    for position in range(POSITIONS):
        count = count_of(game.face_up[game.turn, position], rank)
        if 0 < count < fewest:
            play, fewest = bag_of(rank, count) + (FIRST_POSITION << position), count
    return play


@compiled
def _casual_move(game: Struct, workspace: Struct) -> int:
    move = plain_move(game)
    if not 0 < move < FIRST_POSITION:
        return move
    luck = roll(workspace)
    if luck < 0.08:
        return int(workspace.moves[pick(workspace, list_moves(game, workspace.moves))])
    rival = seat_after(game, game.turn)
    theirs = game.shown[rival] if game.hand[rival] else face_up_of(game, rival)
    left = game.hand[game.turn] & game.fitting[game.demand] & ~game.always_fitting
    while left and theirs and not game.stock_count and luck < 0.7:
        if not theirs & game.fitting[lowest(left)]:
            return _all_of(game, lowest(left))
        left = without(left, lowest(left))
    if game.stock_count and lowest(move) > TEN and luck < 0.6:
        return bag_of(lowest(move), 1)
    return move


@compiled
def sharp_move(
    game: Struct, network: Struct, workspace: Struct, needs_worth: bool
) -> tuple[int, float]:
    """The move that the network rates highest, and the win chance after it.

    The win chance is -1 if no move was evaluated: for a flip or a chance, whose card is unknown,
    and for a forced move unless `needs_worth` is set.
    """
    count = list_moves(game, workspace.moves)
    best, best_worth = workspace.moves[0], -1.0
    if best in (CHANCE, FLIP) or (count == 1 and not needs_worth):
        return best, best_worth
    for index in range(count):
        move = workspace.moves[index]
        if move == CHANCE:  # evaluating it would reveal the top card of the stock
            continue
        worth = worth_of(game, move, network, workspace)
        if worth > best_worth:
            best, best_worth = move, worth
    return best, best_worth


@compiled
def worth_of(game: Struct, move: int, network: Struct, workspace: Struct) -> float:
    workspace.steps += 1
    workspace.trial = game
    move_without_drawing(workspace.trial, move)
    return evaluate(workspace.trial, game.turn, network, workspace.evaluation)
