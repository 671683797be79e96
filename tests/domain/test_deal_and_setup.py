import pytest

from app.domain.rules.advice import plain_advice
from app.domain.rules.cards import DECK, read_card, read_rank
from app.domain.rules.game import deal
from app.domain.rules.moves import READY
from app.domain.rules.options import PRESETS, Rules
from app.domain.rules.sight import observe
from tests.support.positions import after, cards, listed, move, position, refusal, seat


def setting_up(hand="KH 4D AS", up="3C KS 9D", **options):
    return position(seat(hand, up, "5C 5D 5H", ready=False), **{"stock": "6C 6D", **options})


def test_the_presets():
    on = {name: {k: v for k, v in rules._asdict().items() if v} for name, rules in PRESETS.items()}
    classic = {"swap": True, "four_burns": True, "voluntary_pickup": True}
    assert on == {
        "vandtia": {"swap": True, "stack": True, "chance": True, "four_burns": True},
        "classic": classic,
        "shithead": classic | {"seven_lower": True, "transparent_rank": "3", "skip_rank": "8"},
    }


def test_cards_are_read_as_people_type_them():
    assert [read_card(each) for each in ("td", "10d", "10D", "Td", "qS")] == [*["TD"] * 4, "QS"]
    assert [read_card(each) for each in ("", "1D", "T", "TDD", "a\u017f")] == [None] * 5
    assert [read_rank(each) for each in ("q", "10", "8", "1")] == ["Q", "T", "8", None]


def test_the_deal_goes_seat_by_seat_face_down_first():
    game = deal(Rules(), DECK, 5)
    assert game.seats[1].face_down == DECK[9:12]
    assert game.seats[1].face_up == tuple((card,) for card in DECK[12:15])
    assert game.seats[1].hand == DECK[15:18]
    assert game.stock == DECK[45:]


@pytest.mark.parametrize(
    ("swap", "stack", "phase"),
    [(False, False, "playing"), (True, False, "setup"), (False, True, "setup")],
)
def test_there_is_set_up_unless_swap_and_stack_are_both_off(swap, stack, phase):
    assert deal(Rules(swap=swap, stack=stack), DECK, 2).phase == phase


def test_a_swap_exchanges_two_cards_in_place():
    game = after(setting_up(), "swap AS 3C")
    assert game.seats[0].hand == cards("3C 4D KH")
    assert game.seats[0].face_up == (("AS",), ("KS",), ("9D",))
    assert (game.stock, game.moves_played) == (cards("6C 6D"), 0)


def test_stacking_draws_a_card():
    game = after(setting_up(), "stack KH KS")
    assert game.seats[0].face_up[1] == cards("KS KH")
    assert (game.seats[0].hand, game.stock) == (cards("4D 6C AS"), ("6D",))


def test_a_stack_can_be_named_by_any_of_its_cards():
    game = after(setting_up(hand="KH KD AS"), "stack KH KS", "stack KD KH")
    assert game.seats[0].face_up[1] == cards("KS KH KD")


@pytest.mark.parametrize(
    ("game", "text", "code"),
    [
        (setting_up(swap=False), "swap AS 3C", "move_not_allowed"),
        (setting_up(stack=False), "stack KH KS", "move_not_allowed"),
        (setting_up(stock=""), "stack KH KS", "move_not_allowed"),
        (setting_up(), "stack KH 9D", "mixed_ranks"),
        (setting_up(up="3C KS+KD 9D"), "swap AS KD", "move_not_allowed"),
        (setting_up(), "swap 5C 3C", "card_not_held"),
        (setting_up(), "swap AS 5C", "card_not_held"),
        (setting_up(), "swap 3C AS", "card_not_held"),
        (setting_up(), "4D", "move_not_allowed"),
        (after(setting_up(), "ready"), "swap AS 3C", "not_your_turn"),
        (position(seat("AS", "3C")), "swap AS 3C", "move_not_allowed"),
        (position(seat("AS")), "ready", "move_not_allowed"),
    ],
)
def test_refused_in_and_after_set_up(game, text, code):
    assert refusal(game, text) == code


def test_after_fifty_set_up_moves_only_ready_is_left():
    game = after(setting_up(), *["swap AS 3C", "swap 3C AS"] * 24, "swap AS 3C")
    assert len(listed(game)) > 1
    game = after(game, "swap 3C AS")
    assert listed(game) == [READY]
    assert refusal(game, "swap AS 3C") == "move_not_allowed"


@pytest.mark.parametrize(
    ("first", "second", "starter"),
    [
        ("4C 5C", "3S AS", 1),
        ("3D", "3C", 1),
        ("3C", "3D", 0),
        ("2C TC", "AS", 1),
        ("2C", "TS", 1),
        ("JC", "9S", 1),
    ],
)
def test_the_lowest_hand_card_starts(first, second, starter):
    game = position(seat(first, "3H", ready=False), seat(second, ready=False))
    game = after(game, "ready", by=1)
    assert game.phase == "setup"
    assert after(game, "ready", by=0).turn == starter


def test_the_advice_puts_the_best_three_face_up_and_does_not_stack():
    game = setting_up(hand="TH 2D KH", up="3C KS AD")
    for expected in ("swap TH 3C", "swap 2D KS", "ready"):
        assert plain_advice(observe(game, 0)) == move(expected)
        game = after(game, expected)
