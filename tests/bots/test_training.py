import numpy as np
import pytest

from app.bots.kernel.encoding import empty_game
from app.bots.kernel.learning import LONGEST_GAME, SAMPLE, practise
from app.bots.kernel.network import WEIGHTS_FILE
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
        wins_in_400_duels(train(4000, seed=1, start=None, kinds=["ordinary"]))
        > wins_in_400_duels(train(0, seed=1, start=None)) + 40
    )


def test_training_one_kind_of_table_leaves_the_weights_of_the_others_alone():
    trained = train(400, seed=1, start=WEIGHTS_FILE, kinds=["two_decks"])["weights"]
    earlier = np.load(WEIGHTS_FILE)
    assert np.array_equal(trained[:8], earlier[:8])
    assert not np.array_equal(trained[8:], earlier[8:])
