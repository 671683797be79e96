"""A small neural network that estimates a seat's chance of being the next one out."""

from functools import cache
from math import exp
from pathlib import Path

import numpy as np

from app.bots.kernel.bags import JOKER, count_of
from app.bots.kernel.features import INPUTS, MOST_ON, describe
from app.bots.kernel.jit import Struct, compiled
from app.bots.kernel.vectors import WIDTH, rectified_dot, sum_rows

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
TABLE_KINDS = ("ordinary", "special_cards", "two_decks")
"""The kinds of table that have weights of their own, so that training one cannot harm another.

`special_cards` is one deck with jokers or traps.
"""
STAGES = 4 * len(TABLE_KINDS)
OUTPUT = INPUTS  # each stage has a row of weights for each input, then one for the output
NETWORK = np.dtype([("weights", "f4", (STAGES, INPUTS + 1, WIDTH))])
EVALUATION = np.dtype(
    [
        ("sums", "f4", (WIDTH,)),
        ("stage", "i8"),
        ("count", "i8"),
        ("next_block", "i8"),
        ("on", "u2", (MOST_ON,)),
    ],
    align=True,
)
"""One evaluation: the first `count` entries of `on` are the active inputs.

`sums` is the hidden layer before ReLU, and `stage` picks the set of weights.
"""


def blank_network() -> Struct:
    """A network of zeros, aligned to a 64-byte cache line so that its rows are faster to read."""
    room = np.zeros(NETWORK.itemsize + 64, np.uint8)
    return np.frombuffer(room.data, NETWORK, count=1, offset=-room.ctypes.data % 64)[0]


@cache
def trained_network() -> Struct:
    network = blank_network()
    network["weights"] = np.load(WEIGHTS_FILE)
    return network


@compiled
def evaluate(game: Struct, seat: int, network: Struct, evaluation: Struct) -> float:
    """The seat's chance of being the next one out, just after its move and before it draws."""
    if game.winner == seat:
        return 1.0
    describe(game, seat, evaluation)
    # Each kind of table has four sets of weights: for two seats or more, and with or without a
    # stock. These play very differently, and choosing a set costs no time.
    evaluation.stage = 4 * table_kind(game) + 2 * (game.seat_count > 2) + (game.stock_count == 0)
    return forward_pass(network, evaluation)


@compiled
def table_kind(game: Struct) -> int:
    """The index of this game's kind in `TABLE_KINDS`."""
    if game.two_decks:
        return 2
    return 1 if game.traps or count_of(game.deck, JOKER) else 0


@compiled
def forward_pass(network: Struct, evaluation: Struct) -> float:
    """Run the network: one ReLU hidden layer and a sigmoid output."""
    weights = network.weights[evaluation.stage]
    sum_rows(weights, evaluation.on, evaluation.count, evaluation.sums)
    return 1 / (1 + exp(-rectified_dot(evaluation.sums, weights[OUTPUT])))
