"""The one number that sums up a review."""

import pytest

from app.domain.coaching import Decision, accuracy
from app.domain.rules.moves import READY, Move

PLAY = Move("play", ("4C",))


def decision(chance, loss=0.0, move=PLAY):
    return Decision(1, move, move, chance, loss)


def test_a_loss_counts_as_a_share_of_the_chance_that_was_left():
    assert accuracy([decision(0.1, 0.002)]) == accuracy([decision(0.8, 0.016)]) == 54.9


@pytest.mark.parametrize("kind", ["swap", "stack"])
def test_the_set_up_is_judged_once_however_many_moves_it_took(kind):
    step, ready = decision(0.5, move=Move(kind, hand="4C", face_up="4D")), decision(0.5, 0.1, READY)
    assert accuracy([step] * 10 + [ready]) == accuracy([ready]) < 1


@pytest.mark.parametrize("chance", [0.01, 0.99])
def test_moves_in_a_decided_game_do_not_make_up_for_a_blunder(chance):
    assert accuracy([decision(0.5, 0.25), *[decision(chance)] * 5]) < 15


def test_throwing_away_a_certain_win_counts_in_full():
    assert accuracy([decision(0.5), decision(1.0, 1.0)]) == 20


@pytest.mark.parametrize("decisions", [[], [decision(0.0)], [decision(1.0)]])
def test_a_game_with_nothing_to_get_wrong_scores_100(decisions):
    assert accuracy(decisions) == 100
