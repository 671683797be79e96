"""Random numbers, dealing the unseen cards, and the set-up of simulated players."""

import numpy as np

from app.bots.kernel.bags import RANK_COUNT, bag_of, count_of, lowest, size, without
from app.bots.kernel.game import draw, face_up_of
from app.bots.kernel.jit import Struct, compiled
from app.domain.rules.advice import WORST_TO_BEST
from app.domain.rules.cards import ALL_RANKS, HEIGHT
from app.domain.rules.game import STARTING_ORDER
from app.domain.rules.options import POSITIONS

_WORTH = np.array([WORST_TO_BEST.index(rank) for rank in ALL_RANKS])
_STARTING_ORDER = np.array([HEIGHT[rank] for rank in STARTING_ORDER])


@compiled
def roll(dice: Struct) -> float:
    """A number from 0 up to 1, from the high bits of a linear congruential generator."""
    dice.state = dice.state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(dice.state >> np.uint64(40)) / (1 << 24)


@compiled
def pick(dice: Struct, count: int) -> int:
    return int(roll(dice) * count)


@compiled
def likely_card(cards: int, weights: Struct, dice: Struct) -> int:
    """Draw one of the cards at random, weighted by rank. Returns it as a bag."""
    total = 0.0
    for rank in range(RANK_COUNT):
        total += count_of(cards, rank) * weights[rank]
    mark = roll(dice) * total
    for rank in range(RANK_COUNT):
        mark -= count_of(cards, rank) * weights[rank]
        if mark < 0:
            return bag_of(rank, 1)
    return bag_of(lowest(cards), 1)


@compiled
def deal_face_down_and_stock(game: Struct, cards: int, dice: Struct) -> None:
    """Shuffle the cards, fill the face-down positions from them, and make the rest the stock."""
    count = 0
    while cards:
        place = pick(dice, count + 1)
        game.stock[count] = game.stock[place]
        game.stock[place] = lowest(cards)
        cards -= bag_of(lowest(cards), 1)
        count += 1
    for seat in range(game.seat_count):
        for position in range(game.face_down_count[seat]):
            count -= 1
            game.face_down[seat, position] = game.stock[count]
    game.stock_count = count


@compiled
def put_best_face_up(game: Struct, seat: int) -> None:
    for position in range(POSITIONS):
        left = game.hand[seat]
        while left:
            rank = lowest(left)
            if _WORTH[rank] > _WORTH[lowest(game.face_up[seat, position])]:
                swap(game, seat, rank, position)
            left = without(left, rank)


@compiled
def swap(game: Struct, seat: int, rank: int, position: int) -> None:
    """Swap a hand card with a face-up card. Does nothing if the position holds a stack."""
    taken = game.face_up[seat, position]
    if size(taken) == 1:
        game.face_up[seat, position] = 0
        put_down(game, seat, rank, position)
        game.hand[seat] += taken
        game.shown[seat] += taken


@compiled
def put_down(game: Struct, seat: int, rank: int, position: int) -> None:
    card = bag_of(rank, 1)
    game.face_up[seat, position] += card
    game.hand[seat] -= card
    if count_of(game.shown[seat], rank):
        game.shown[seat] -= card


@compiled
def start_play(game: Struct, dice: Struct) -> None:
    """Finish the set-up by the plain advice and find who starts.

    The kernel has no suits, so a tie for the lowest rank is broken at random.
    """
    for seat in range(game.seat_count):
        draw(game, seat)
        if game.swap and not game.ready[seat]:
            put_best_face_up(game, seat)
    for place in range(RANK_COUNT):
        holders = 0
        for seat in range(game.seat_count):
            in_view = game.hand[seat] + game.face_up_starts * face_up_of(game, seat)
            held = count_of(in_view, _STARTING_ORDER[place])
            holders += held
            if pick(dice, holders) < held:
                game.turn = seat
        if holders:
            return
