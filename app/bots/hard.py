"""`hard` tries each move on many deals of the cards it has not seen, and makes the best."""

from collections.abc import Sequence
from random import Random

import numpy as np

from app.bots import medium
from app.bots.kernel.bags import pack
from app.bots.kernel.encoding import encode_belief, encode_layout, encode_move, encode_sight
from app.bots.kernel.jit import Record
from app.bots.kernel.network import trained_network
from app.bots.kernel.playouts import BELIEF, CANDIDATE, START, try_out
from app.bots.kernel.styles import DESK
from app.bots.layouts import layouts
from app.bots.memory import recall
from app.domain.rules.advice import advice_first
from app.domain.rules.events import Event
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight

STEPS_PER_OPPONENT = 15_000
"""The budget of one decision, in positions judged. More seats bring more luck to average out."""

# How many of its own turns a playout lasts before the network judges it. Early on, more turns add
# mostly noise; in a crowded endgame the network sees too little of the other seats to be trusted.
_TURNS_AHEAD = 4
_TURNS_AHEAD_IN_A_CROWDED_ENDGAME = 40

# Two strong players can hold each other off for ever without repeating a position. Between these
# move numbers the search gives way, little by little, to the plain advice, which ends games.
_PATIENCE = (250, 750)


def choose(sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    moves = advice_first(sight)
    if len(moves) == 1 or moves[0].type == "flip":
        return moves[0]
    if way_out := medium.way_out(sight, dice):
        return way_out
    if sight.moves_played > dice.uniform(*_PATIENCE):
        return moves[0]
    memory = recall(history, sight.rules)
    game, belief = encode_sight(sight, memory), encode_belief(sight, memory)
    if sight.phase == "setup":
        return _set_up(sight, game, belief)
    crowded_endgame = game["seat_count"] > 2 and not sight.stock_count
    turns = _TURNS_AHEAD_IN_A_CROWDED_ENDGAME if crowded_endgame else _TURNS_AHEAD
    return moves[_best([(game, encode_move(sight, move)) for move in moves], belief, turns, dice)]


def warm_up() -> None:
    nothing = np.zeros(0, CANDIDATE)
    try_out(nothing, np.zeros(1, BELIEF)[0], trained_network(), np.zeros(1, DESK)[0], 0, 0)


def _set_up(sight: Sight, game: Record, belief: Record) -> Move:
    goals = layouts(sight)
    # The same deals before and after a swap give the same goal, so it never swaps back.
    dice = Random(pack(sum(sight.own.face_up, sight.hand)))
    best = _best([(encode_layout(game, goal), START) for goal in goals], belief, 1, dice)
    return goals[best].first_move


def _best(options: list[tuple[Record, int]], belief: Record, turns: int, dice: Random) -> int:
    """The number of the best option. Each round drops the worse half of those that are left."""
    candidates = np.zeros(len(options), CANDIDATE)
    for number, (game, move) in enumerate(options):
        candidates[number] = game, move, 0, number
    opponents = int(candidates[0]["game"]["seat_count"]) - 1
    rounds = (len(candidates) - 1).bit_length()
    desk = np.zeros(1, DESK)[0]
    for _ in range(rounds):
        desk["state"] = dice.getrandbits(64)
        steps = opponents * STEPS_PER_OPPONENT // rounds
        try_out(candidates, belief, trained_network(), desk, steps, turns)
        ranking = np.argsort(-candidates["worth"], kind="stable")
        candidates = candidates[ranking[: (len(ranking) + 1) // 2]]
    return int(candidates[0]["number"])
