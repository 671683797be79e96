import numpy as np
import pytest

from app.bots.kernel.encoding import empty_game
from app.bots.kernel.learning import LONGEST_GAME, SAMPLE, practise
from app.bots.kernel.styles import PLAIN, SHARP, WORKSPACE
from app.bots.training import train
from app.domain.rules.options import Rules

pytestmark = pytest.mark.slow


def wins_in_400_duels(network):
    table = empty_game(Rules(), 2)
    table["style"][:2] = SHARP, PLAIN
    workspace, samples = np.zeros(1, WORKSPACE)[0], np.zeros(LONGEST_GAME, SAMPLE)
    return practise(table, True, 400, 0.0, network, workspace, samples)


def test_a_little_training_already_improves_the_network():
    assert (
        wins_in_400_duels(train(4000, seed=1, start=None))
        > wins_in_400_duels(train(0, seed=1, start=None)) + 40
    )
