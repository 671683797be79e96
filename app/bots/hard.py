"""`hard` tries each move on many deals of the cards it has not seen, and makes the best."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from app.bots import medium
from app.bots.kernel.bags import pack
from app.bots.kernel.encoding import empty_game, encode_belief, encode_move, encode_sight
from app.bots.kernel.jit import Record
from app.bots.kernel.network import trained_network
from app.bots.kernel.playouts import BELIEF, START, total_worth
from app.bots.kernel.styles import DESK
from app.bots.layouts import Layout, layouts
from app.bots.memory import recall
from app.domain.advice import advice_first
from app.domain.game import Event
from app.domain.moves import Move
from app.domain.rules import MIN_SEATS, Rules
from app.domain.sight import Sight

PLAYOUTS = 1000
TURNS_AHEAD = 4


class Candidate(NamedTuple):
    move: Move
    game: Record
    encoded: int


def choose(sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    moves = advice_first(sight)
    if len(moves) == 1 or moves[0].type == "flip":
        return moves[0]
    if way_out := medium.way_out(sight, dice):
        return way_out
    memory = recall(history, sight.rules)
    game = encode_sight(sight, memory)
    if sight.phase == "setup":
        candidates = [_laid_out(game, layout) for layout in layouts(sight)]
        # The same deals before and after a swap give the same goal, so it never swaps back.
        dice = Random(pack(sum(sight.own.face_up, sight.hand)))
    else:
        candidates = [Candidate(move, game, encode_move(sight, move)) for move in moves]
    return _best(candidates, encode_belief(sight, memory), dice).move


def warm_up() -> None:
    nothing = Candidate(Move("ready"), empty_game(Rules(), MIN_SEATS), START)
    _total_worth(nothing, np.zeros(1, BELIEF)[0], np.zeros(0, np.uint64))


def _laid_out(game: Record, layout: Layout) -> Candidate:
    game = game.copy()
    game["hand"][0] = pack(layout.hand)
    game["shown"][0] = 0
    game["face_up"][0] = sorted(map(pack, layout.face_up))
    game["ready"][0] = True
    return Candidate(layout.first_move, game, START)


def _best(candidates: list[Candidate], belief: Record, dice: Random) -> Candidate:
    """Drop the worse half round by round. All meet the same deals, so that luck cancels out."""
    totals = dict.fromkeys(range(len(candidates)), 0.0)
    rounds = (len(candidates) - 1).bit_length()
    for _ in range(rounds):
        deals = max(PLAYOUTS // (rounds * len(totals)), 1)
        seeds = np.frombuffer(dice.randbytes(8 * deals), "<u8").copy()
        for index in totals:
            totals[index] += _total_worth(candidates[index], belief, seeds)
        ranking = sorted(totals, key=lambda index: (-totals[index], index))
        totals = {index: totals[index] for index in ranking[: (len(ranking) + 1) // 2]}
    return candidates[next(iter(totals))]


def _total_worth(candidate: Candidate, belief: Record, seeds: Record) -> float:
    desk = np.zeros(1, DESK)[0]
    return total_worth(
        candidate.game, candidate.encoded, belief, trained_network(), desk, seeds, TURNS_AHEAD
    )
