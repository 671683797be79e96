"""Monte Carlo search: compares moves by playing them on many deals of the unseen cards."""

from random import Random

import numpy as np

from app.bots.kernel.jit import Struct
from app.bots.kernel.network import trained_network
from app.bots.kernel.playouts import BELIEF, CANDIDATE, evaluate_moves, run_playouts
from app.bots.kernel.styles import WORKSPACE

Option = tuple[Struct, int]
"""A game as the seat sees it, and a move in it."""


def candidates_for(options: list[Option]) -> Struct:
    candidates = np.zeros(len(options), CANDIDATE)
    for number, (game, move) in enumerate(options):
        candidates[number] = game, move, 0, 0, number
    return candidates


def win_chances(candidates: Struct, belief: Struct, steps: int, turns: int, dice: Random) -> Struct:
    """Run playouts for `steps` more positions, and return each candidate's mean win chance.

    The mean includes the deals of earlier calls with the same candidates.
    """
    workspace = np.zeros(1, WORKSPACE)[0]
    workspace["state"] = dice.getrandbits(64)
    run_playouts(candidates, belief, trained_network(), workspace, steps, turns)
    return candidates["worth"] / candidates["deals"]


def best(
    options: list[Option], belief: Struct, steps: int, turns: int, dice: Random, stake: float = 0
) -> int:
    """The index of the best option, by successive halving: each round drops the worse half.

    `stake` is the mean of a random bonus for each option, so one that is about that much worse can
    win too.
    """
    candidates = candidates_for(options)
    noise = np.array([stake * dice.expovariate(1) for _ in options])
    rounds = (len(candidates) - 1).bit_length()
    for _ in range(rounds):
        chances = win_chances(candidates, belief, steps // rounds, turns, dice)
        ranking = np.argsort(-chances - noise[candidates["number"]], kind="stable")
        candidates = candidates[ranking[: (len(ranking) + 1) // 2]]
    return int(candidates[0]["number"])


def warm_up() -> None:
    nothing, workspace = candidates_for([]), np.zeros(1, WORKSPACE)[0]
    run_playouts(nothing, np.zeros(1, BELIEF)[0], trained_network(), workspace, 0, 0)
    evaluate_moves(nothing, trained_network(), workspace)
