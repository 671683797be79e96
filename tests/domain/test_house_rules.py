import pytest

from app.domain.rules.effects import choose_rules, demand_of
from app.domain.rules.errors import InvalidInput
from app.domain.rules.options import Rules
from tests.support.positions import after, cards, events_of, position, refusal, seat


@pytest.mark.parametrize(
    ("pile", "demand"),
    [
        ("KC 3C 3D", ("at_least", "K")),
        ("7C 3C", ("at_most", "7")),
        ("KC 2C 3C", ("anything", None)),
        ("3C 3D", ("anything", None)),
    ],
)
def test_the_next_card_must_fit_on_what_lies_under_transparent_ones(pile, demand):
    assert demand_of(cards(pile), Rules(transparent_rank="3", seven_lower=True)) == demand


def test_a_transparent_card_always_fits():
    game = position(seat("KD 4C"), pile="7H", transparent_rank="K", seven_lower=True)
    assert after(game, "KD").pile == cards("7H KD")


def test_a_transparent_card_is_an_ordinary_one_for_four_in_a_row():
    assert after(position(seat("3C 4C"), pile="3D 3H 3S", transparent_rank="3"), "3C").pile == ()
    game = position(seat("5C 4C"), pile="5D 5H 3S 5S", transparent_rank="3")
    assert after(game, "5C").burned == ()


@pytest.mark.parametrize(
    ("opponents", "played", "skipped", "turn"),
    [
        (3, "8C", [1], 2),
        (3, "8C 8D", [1, 2], 3),
        (3, "8C 8D 8H", [1, 2, 3], 0),
        (1, "8C", [1], 0),
        (2, "8C 8D 8H", [1, 2], 0),
    ],
)
def test_each_skip_card_skips_one_more_opponent(opponents, played, skipped, turn):
    game = position(seat("8C 8D 8H 4C"), opponents=opponents, skip_rank="8")
    assert events_of(game, played) == [{"type": "skipped", "seat": 0, "seats": skipped}]
    assert after(game, played).turn == turn


def test_seats_that_are_out_are_not_counted_as_skipped():
    game = position(seat("8C 4C"), seat(), seat("AC"), seat("AD"), skip_rank="8")
    assert after(game._replace(order=(1,)), "8C").turn == 3


@pytest.mark.parametrize(("last", "turn"), [("8C", 2), ("8C 8D", 1)])
def test_going_out_on_skip_cards(last, turn):
    assert after(position(seat(last), opponents=2, skip_rank="8"), last).turn == turn


def test_a_reverse_turns_play_round_once_however_many_cards():
    game = position(seat("9C 9D 4C"), seat("AC"), seat("9H KC"), seat("JC 4D"), reverse_rank="9")
    assert events_of(game, "9C 9D") == [{"type": "reversed", "seat": 0, "direction": -1}]
    game = after(game, "9C 9D")
    assert game.turn == 3
    assert after(game, "JC").turn == 2
    game = after(game._replace(turn=2), "9H")
    assert (game.direction, game.turn) == (1, 3)


def test_with_two_seats_a_reverse_still_passes_the_turn():
    assert after(position(seat("9C 4C"), reverse_rank="9"), "9C").turn == 1


def test_skips_and_pickups_follow_the_direction():
    game = position(seat("8C 4C"), opponents=3, pile="5C", skip_rank="8", voluntary_pickup=True)
    game = game._replace(direction=-1)
    assert (after(game, "8C").turn, after(game, "pickup").turn) == (2, 3)


@pytest.mark.parametrize("option", ["skip_rank", "reverse_rank"])
def test_skip_and_reverse_cards_must_fit_and_a_burn_cancels_them(option):
    assert refusal(position(seat("8C KC"), pile="9C", **{option: "8"}), "8C") == "does_not_fit"
    game = position(seat("8C 4C"), opponents=2, pile="8D 8H 8S", **{option: "8"})
    assert [event["type"] for event in events_of(game, "8C")] == ["burned"]
    assert (after(game, "8C").turn, after(game, "8C").direction) == (0, 1)


def test_a_blind_card_has_its_effect():
    assert after(position(seat(down="8C 4C"), opponents=2, skip_rank="8"), "flip 0").turn == 2


@pytest.mark.parametrize(
    ("preset", "changes", "named"),
    [
        ("vandtia", {"skip_rank": "8", "reverse_rank": "8"}, ["skip_rank", "reverse_rank"]),
        ("shithead", {"reverse_rank": "7"}, ["seven_lower", "reverse_rank"]),
        ("shithead", {"transparent_rank": "8"}, ["transparent_rank", "skip_rank"]),
        ("vandtia", {"skip_rank": "2"}, ["skip_rank", "basic rules", "rank 2"]),
        ("vandtia", {"transparent_rank": "T"}, ["transparent_rank", "basic rules", "rank T"]),
    ],
)
def test_a_clash_of_ranks_names_both_sides(preset, changes, named):
    with pytest.raises(InvalidInput) as raised:
        choose_rules(preset, changes)
    assert all(word in raised.value.detail for word in named)


def test_seven_is_free_without_seven_lower():
    assert choose_rules("shithead", {"seven_lower": False, "skip_rank": "7"}).skip_rank == "7"
