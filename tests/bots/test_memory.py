from random import Random

import pytest

from app.bots.memory import recall
from app.bots.training import any_table
from app.domain.events import Moved
from app.domain.rules.advice import plain_advice
from app.domain.rules.cards import rank_of
from app.domain.rules.moves import Move
from app.domain.rules.options import Rules
from tests.bots.games import dealt, erratic, erratic_game, play


def by_the_book(turn, _):
    return plain_advice(turn.sight)


def seen(*moves):
    """What is remembered of seat 1, after moves given as a seat and cards or a type."""
    events = [dealt((), ())]
    for seat, what in moves:
        move = Move(what) if what.islower() else Move("play", tuple(what.split()))
        events.append(Moved(seat, move, "person"))
    return recall(events, Rules())[1]


def unlikely(weights):
    return "".join(rank for rank, weight in weights.items() if weight < 1)


@pytest.mark.parametrize("seed", range(12))
def test_what_is_remembered_is_true_and_accounts_for_every_hand(seed):
    for turn, _, _ in list(erratic_game(seed))[:300:7]:
        rules = turn.game.rules
        for memory, seat in zip(recall(turn.history, rules), turn.game.seats, strict=True):
            assert memory.shown <= set(seat.hand)
            assert len(memory.shown) + len(memory.hidden) == len(seat.hand)


@pytest.mark.parametrize("seed", range(12))
def test_a_seat_that_follows_the_advice_is_never_misjudged(seed):
    rules, _ = any_table(Random(seed))
    for turn, _, _ in list(play(rules, [erratic, by_the_book], seed))[::5]:
        memory = recall(turn.history, rules)[1]
        assert memory.departures == 0
        for card in set(turn.game.seats[1].hand) - memory.shown:
            assert any(weights[rank_of(card)] == 1 for weights in memory.hidden)


def test_a_seat_that_takes_a_chance_holds_nothing_that_fits():
    assert unlikely(seen((0, "QS"), (1, "chance")).hidden[0]) == "2TQKA"


def test_a_seat_that_plays_high_is_thought_to_lack_the_cards_between():
    assert unlikely(seen((0, "7S"), (1, "JD")).hidden[0]) == "789J"


def test_a_card_that_should_have_come_earlier_shows_a_departure_from_the_advice():
    assert seen((0, "7S"), (1, "JD"), (0, "2S"), (1, "5D")).departures == 0
    assert seen((0, "7S"), (1, "JD"), (0, "2S"), (1, "8D")).departures == 1
