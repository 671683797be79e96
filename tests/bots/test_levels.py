import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from app.bots import hard, levels
from app.bots.kernel.encoding import encode_sight
from app.bots.memory import recall
from app.bots.training import any_rules, any_table
from app.domain.events import Moved
from app.domain.rules.advice import plain_advice
from app.domain.rules.cards import in_order
from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import PICKUP, Move
from app.domain.rules.options import PRESETS, Rules
from app.domain.rules.play import apply
from app.domain.table import LEVELS
from tests.bots.games import Turn, erratic, erratic_game, level, play, position


@pytest.fixture
def few_playouts(monkeypatch):
    monkeypatch.setattr(hard, "STEPS", {n: n * 200 for n in range(1, 5)})


@pytest.mark.usefixtures("few_playouts")
@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("seed", range(12))
def test_every_level_plays_legally_to_the_end_at_any_table(name, seed):
    rules, seat_count = any_table(Random(seed))
    players = [level(name) if seat in (0, 2) else erratic for seat in range(seat_count)]
    for turn, move, _ in (turns := list(play(rules, players, seed))):
        assert move in legal_moves(turn.sight)
    assert turns[-1][2].phase == "finished"


@pytest.mark.parametrize("seed", range(16))
def test_medium_is_the_plain_advice_until_a_position_comes_back(seed):
    for turn, move, _ in play(any_rules(Random(seed)), [level("medium")] * (2 + seed % 4), seed):
        assert turn.game.repeats or move == plain_advice(turn.sight)


def deal_again(turn, dice):
    """The same game as far as the seat can tell, with all that it never saw shuffled."""
    seen = str(turn.history) + str(turn.sight)
    game = turn.game
    hidden = [*game.stock, *(card for seat in game.seats for card in seat.hand + seat.face_down)]
    hidden = [card for card in hidden if card and f"'{card}'" not in seen]
    other = dict(zip(hidden, dice.sample(hidden, len(hidden)), strict=True))

    def exchanged(value):
        if isinstance(value, dict):
            return {key: exchanged(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(exchanged, value))
        return other.get(value, value)

    seats = tuple(
        seat._replace(hand=in_order(exchanged(seat.hand)), face_down=exchanged(seat.face_down))
        for seat in game.seats
    )
    game = game._replace(seats=seats, stock=exchanged(game.stock))
    return Turn(game, turn.seat, exchanged(turn.events))


@pytest.mark.usefixtures("few_playouts")  # a noisy search would show the least change
@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("seed", range(4))
def test_dealing_the_unseen_cards_again_does_not_change_the_move(name, seed):
    for turn, _, _ in islice(erratic_game(seed), 0, 50, 2):
        twin = deal_again(turn, Random(seed))
        assert twin.game != turn.game
        assert level(name)(twin, Random(seed)) == level(name)(turn, Random(seed))


def run_on(turn, player, moves):
    """The game after some more moves, or at its end."""
    game, _, events = turn
    dice = Random(1)
    while game.phase == "playing" and game.moves_played < turn.game.moves_played + moves:
        seat = game.turn
        move = player(Turn(game, seat, events), dice)
        game, caused = apply(game, seat, move)
        events += (Moved(seat, move, "computer"), *caused)
    return game


@pytest.mark.usefixtures("few_playouts")
@pytest.mark.parametrize("name", LEVELS)
def test_a_circle_that_traps_the_plain_advice_is_broken(name):
    circle = position(PRESETS["shithead"], "7H 9D QD / /", "AD / JD KD / 5D 9S 8H", "7S JH / / 6S")
    assert run_on(circle, lambda turn, _: plain_advice(turn.sight), 300).repeats > 50
    assert run_on(circle, level(name), 300).phase == "finished"


def test_hard_still_searches_in_a_game_that_drags_on():
    turn = position(Rules(), "4C KC / /", "/ 9D /")
    late = turn._replace(game=turn.game._replace(moves_played=1000))
    assert level("hard")(late, Random(1)).cards == ("KC",)


def test_dice_repeat_for_one_decision_and_differ_between_decisions():
    decisions = [("a", 0, 0), ("a", 0, 0), ("a", 0, 1), ("a", 1, 0), ("b", 0, 0)]
    rolls = [levels.dice_for(*decision).random() for decision in decisions]
    assert rolls[0] == rolls[1]
    assert len(set(rolls)) == 4


def test_hard_plays_the_card_that_the_last_face_up_card_cannot_beat():
    turn = position(Rules(), "4C KC / /", "/ 9D /")
    assert level("hard")(turn, Random(1)) == Move("play", ("KC",))


@pytest.mark.parametrize(("held", "blind", "best"), [("5D", "AD", "KC"), ("AD", "5D", "7C")])
def test_hard_remembers_which_card_was_picked_up(held, blind, best):
    turn = position(Rules(seven_lower=True), f"7C KC / / {blind}", f"{held} / /")
    assert level("hard")(turn, Random(1)) == Move("play", (best,))


@pytest.mark.parametrize("name", ["tricky", "hard"])
def test_a_joker_is_spent_to_make_the_next_seat_pick_up_before_it_goes_out(name):
    turn = position(Rules(jokers="pickup"), "KC XR / / 4C", "AD / /", pile="5D 6D 9H")
    assert plain_advice(turn.sight).cards == ("KC",)
    assert level(name)(turn, Random(1)).cards == ("XR",)


def test_the_kernel_is_told_how_much_stock_is_left():
    turn, _, _ = next(play(Rules(), [erratic] * 2, 1))
    assert encode_sight(turn.sight, recall(turn.history, Rules()))["stock_count"] == 34


def own_moves(rules, seeds, moves):
    players = [level("hard"), level("medium")]
    openings = (each for seed in range(seeds) for each in islice(play(rules, players, seed), moves))
    return ((turn, move) for turn, move, _ in openings if turn.seat == 0)


def test_hard_finds_cards_worth_stacking():
    assert any(move.type == "stack" for _, move in own_moves(Rules(swap=False), 200, 1))


def test_hard_picks_up_on_purpose():
    moves = own_moves(PRESETS["classic"], 20, 40)
    assert any(move == PICKUP and plain_advice(turn.sight) != PICKUP for turn, move in moves)


@pytest.mark.usefixtures("few_playouts")
def test_hard_never_changes_its_mind_between_swaps():
    made = [turn.sight.own.setup_moves for turn, _ in own_moves(PRESETS["classic"], 20, 6)]
    assert 0 < max(made) <= 3


def test_importing_the_levels_does_not_import_the_kernel():
    code = "import sys, app.bots.levels; print(sorted({'numba', 'numpy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="brutal"):
        level("brutal")(position(Rules(), "4C / /", "9D / /"), Random(1))
