"""Tries moves on many deals of the cards that a seat has not seen."""

from random import Random

import numpy as np

from app.bots.kernel.jit import Record
from app.bots.kernel.network import trained_network
from app.bots.kernel.playouts import BELIEF, CANDIDATE, glance, try_out
from app.bots.kernel.styles import DESK

Option = tuple[Record, int]
"""A game as the seat sees it, and a move in it."""


def candidates_for(options: list[Option]) -> Record:
    candidates = np.zeros(len(options), CANDIDATE)
    for number, (game, move) in enumerate(options):
        candidates[number] = game, move, 0, 0, number
    return candidates


def prospects(candidates: Record, belief: Record, steps: int, turns: int, dice: Random) -> Record:
    """Each candidate's mean over all deals so far, after `steps` more positions are judged."""
    desk = np.zeros(1, DESK)[0]
    desk["state"] = dice.getrandbits(64)
    try_out(candidates, belief, trained_network(), desk, steps, turns)
    return candidates["worth"] / candidates["deals"]


def best(
    options: list[Option], belief: Record, steps: int, turns: int, dice: Random, stake: float = 0
) -> int:
    """The number of the best option. Each round drops the worse half of those that are left.

    With a `stake`, an option that is about that much worse may win too.
    """
    candidates = candidates_for(options)
    whims = np.array([stake * dice.expovariate(1) for _ in options])
    rounds = (len(candidates) - 1).bit_length()
    for _ in range(rounds):
        appeal = prospects(candidates, belief, steps // rounds, turns, dice)
        ranking = np.argsort(-appeal - whims[candidates["number"]], kind="stable")
        candidates = candidates[ranking[: (len(ranking) + 1) // 2]]
    return int(candidates[0]["number"])


def warm_up() -> None:
    nothing, desk = candidates_for([]), np.zeros(1, DESK)[0]
    try_out(nothing, np.zeros(1, BELIEF)[0], trained_network(), desk, 0, 0)
    glance(nothing, trained_network(), desk)
