"""A small neural network that guesses a seat's chance of being the next one out."""

from functools import cache
from math import exp
from pathlib import Path

import numpy as np

from app.bots.kernel.features import INPUTS, MOST_ON, describe
from app.bots.kernel.jit import Record, compiled

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
STAGES = 4
WIDTH = 64
OUTPUT = INPUTS  # each stage has a row of weights for each input, then one for the output
NETWORK = np.dtype([("weights", "f4", (STAGES, INPUTS + 1, WIDTH))])
THOUGHT = np.dtype(
    [
        ("sums", "f4", (WIDTH,)),
        ("stage", "i8"),
        ("count", "i8"),
        ("next_block", "i8"),
        ("on", "u2", (MOST_ON,)),
    ],
    align=True,
)


@cache
def trained_network() -> Record:
    network = np.zeros(1, NETWORK)[0]
    network["weights"] = np.load(WEIGHTS_FILE)
    return network


@compiled
def judge(game: Record, seat: int, network: Record, thought: Record) -> float:
    """The seat's prospects just after its move, before it draws."""
    if game.winner == seat:
        return 1.0
    describe(game, seat, thought)
    # Duels and endgames are different games, and separate weights for them cost no time.
    thought.stage = 2 * (game.seat_count > 2) + (game.stock_count == 0)
    return think(network, thought)


@compiled
def think(network: Record, thought: Record) -> float:
    """One rectified hidden layer and a logistic output."""
    stage = thought.stage
    for unit in range(WIDTH):
        thought.sums[unit] = 0
    for index in range(thought.count):
        row = thought.on[index]
        for unit in range(WIDTH):
            thought.sums[unit] += network.weights[stage, row, unit]
    total = np.float32(0)
    for unit in range(WIDTH):
        total += max(thought.sums[unit], np.float32(0)) * network.weights[stage, OUTPUT, unit]
    return 1 / (1 + exp(-total))
