import pytest

from app.domain.rules.advice import advice_first
from app.domain.rules.moves import CHANCE, PICKUP
from app.domain.rules.sight import observe
from tests.support.positions import after, cards, events_of, listed, move, position, refusal, seat


@pytest.mark.parametrize(
    ("pile", "seven_lower", "fitting"),
    [
        ("", False, "23456789TJQKA"),
        ("KC 2C", False, "23456789TJQKA"),
        ("9C", False, "29TJQKA"),
        ("JC", False, "2TJQKA"),
        ("AC", False, "2TA"),
        ("7C", False, "2789TJQKA"),
        ("7C", True, "234567T"),
        ("8C", True, "289TJQKA"),
        ("7C 5C", True, "256789TJQKA"),
    ],
)
def test_what_fits(pile, seven_lower, fitting):
    hand = " ".join(rank + "H" for rank in "23456789TJQKA")
    game = position(seat(hand), pile=pile, seven_lower=seven_lower)
    assert "".join(each.cards[0][0] for each in listed(game)) == fitting


def test_a_play_lands_on_the_pile_draws_up_to_three_and_passes_the_turn():
    before = position(seat("5D JC JS"), pile="9H", stock="JD 3C 4C")
    game = after(before, "JS JC")
    assert game.pile == cards("9H JS JC")
    assert (game.seats[0].hand, game.stock) == (cards("3C 5D JD"), ("4C",))
    assert (game.turn, game.moves_played) == (1, 1)
    assert refusal(game, "JD", by=0) == "not_your_turn"
    assert before.pile == ("9H",)


def test_a_big_hand_draws_nothing_and_a_short_stock_gives_what_it_has():
    assert events_of(position(seat("3C 4C 5C 6C"), stock="9C"), "3C") == []
    assert events_of(position(seat("3C 3D 3H"), stock="9C"), "3C 3D 3H") == [
        {"type": "drew", "seat": 0, "count": 1, "cards": ["9C"]}
    ]


def test_hand_plays_are_listed_once_for_each_count_and_any_suits_are_accepted():
    game = position(seat("5C 5D 5S"))
    assert listed(game) == [move("5C 5D 5S"), move("5C 5D"), move("5C")]
    assert after(game, "5S 5D").seats[0].hand == ("5C",)


def test_every_combination_of_face_up_positions_is_listed():
    game = position(seat(up="5C+5D 9H 5S"))
    assert listed(game) == [move("5C 5D 5S"), move("5C 5D"), move("5S"), move("9H")]
    assert after(game, "5D 5C").seats[0].face_up == ((), ("9H",), ("5S",))


@pytest.mark.parametrize(
    ("game", "text", "code"),
    [
        (position(seat("5C 6C")), "5C 6C", "mixed_ranks"),
        (position(seat("5C")), "5C 5C", "invalid_request"),
        (position(seat("5C KC"), pile="9H"), "5C", "does_not_fit"),
        (position(seat("5C")), "AC", "card_not_held"),
        (position(seat(down="5C")), "5C", "card_not_held"),
        (position(seat("5C", "5D")), "5D", "move_not_allowed"),
        (position(seat("5C", "5D")), "5C 5D", "move_not_allowed"),
        (position(seat(up="5C+5D")), "5C", "move_not_allowed"),
        (position(seat(up="5C", down="6C")), "flip 0", "move_not_allowed"),
        (position(seat(down="6C")), "flip 1", "move_not_allowed"),
        (position(seat("KC"), pile="9H", stock="3C"), "chance", "move_not_allowed"),
        (position(seat("5C"), pile="9H"), "chance", "move_not_allowed"),
        (position(seat("5C"), pile="9H", stock="3C", chance=False), "chance", "move_not_allowed"),
        (position(seat("KC"), pile="9H"), "pickup", "move_not_allowed"),
        (position(seat("KC"), voluntary_pickup=True), "pickup", "move_not_allowed"),
        (position(seat(down="3C"), pile="9H", voluntary_pickup=True), "pickup", "move_not_allowed"),
    ],
)
def test_refused_in_play(game, text, code):
    assert refusal(game, text) == code


def test_a_chance_that_fits_is_played_like_any_card():
    game = position(seat("3C 4C 5C"), pile="9H", stock="KC 6C")
    assert listed(game) == [CHANCE, PICKUP]
    assert events_of(game, "chance") == [
        {"type": "revealed", "seat": 0, "card": "KC", "fits": True}
    ]
    game = after(game, "chance")
    assert (game.pile, game.stock, game.turn) == (cards("9H KC"), ("6C",), 1)


def test_a_chance_that_fails_comes_up_with_the_pile():
    game = after(position(seat("3C 4C 5C"), pile="9H", stock="6C KC"), "chance")
    assert (game.seats[0].hand, game.pile, game.turn) == (cards("3C 4C 5C 6C 9H"), (), 1)


def test_a_pickup_leaves_the_face_up_cards_and_draws_nothing():
    game = after(position(seat(up="3C 4C"), pile="9H"), "pickup")
    assert (game.seats[0].hand, game.seats[0].face_up) == (("9H",), (("3C",), ("4C",), ()))
    game = after(position(seat("KC"), pile="9H", stock="3C", voluntary_pickup=True), "pickup")
    assert (game.seats[0].hand, game.stock, game.turn) == (cards("9H KC"), ("3C",), 1)


def test_a_failed_flip_cannot_be_tried_again():
    game = after(position(seat(down="3C KC"), seat("4D AD"), pile="9H"), "flip 0")
    assert (game.seats[0].hand, game.seats[0].face_down) == (cards("3C 9H"), (None, "KC", None))
    assert refusal(after(game, "4D"), "flip 1") == "move_not_allowed"


def test_a_card_that_did_not_fit_has_no_effect():
    game = after(position(seat(down="8C KC"), pile="9H", skip_rank="8"), "flip 0")
    assert game.turn == 1
    game = position(seat(down="5S KC"), pile="5C 5D 5H 9H", reverse_rank="5")
    game = after(game, "flip 0")
    assert (game.burned, game.direction, len(game.seats[0].hand)) == ((), 1, 5)


@pytest.mark.parametrize(
    ("own", "pile", "text"),
    [
        (seat("TC 3C"), "AH", "TC"),
        (seat("5C 5D 5H 5S 3C"), "", "5C 5D 5H 5S"),
        (seat("5C 3C"), "4C 5D 5H 5S", "5C"),
        (seat("2C 2D 3C"), "2H 2S", "2C 2D"),
        (seat(down="TC 3C"), "AH", "flip 0"),
    ],
)
def test_a_burn_clears_the_pile_and_the_same_seat_leads_anything(own, pile, text):
    game = after(position(own, pile=pile), text)
    assert (game.pile, game.turn) == ((), 0)
    assert game.burned[: len(cards(pile))] == cards(pile)
    assert len(game.burned) > len(cards(pile))
    assert after(game, "3C" if own.hand else "flip 1").pile == ("3C",)


def test_four_burn_only_in_a_row_and_with_the_option():
    assert after(position(seat("5C 3C"), pile="5D 5H 2C 5S"), "5C").burned == ()
    assert after(position(seat("5C 3C"), pile="5D 5H 5S", four_burns=False), "5C").burned == ()


@pytest.mark.parametrize("last", ["5C", "TC", "2C"])
def test_after_a_seat_goes_out_the_very_next_one_moves(last):
    before = position(seat(last), opponents=3)
    assert events_of(before, last)[-1] == {"type": "went_out", "seat": 0, "place": 1}
    game = after(before, last)
    assert (game.turn, game.phase) == (1, "playing")


def test_play_goes_on_until_one_seat_is_left():
    game = position(seat("3C 8C"), seat("4C"), seat("5C 9C KC"))
    game = after(game, "3C", "4C", "5C")
    assert (game.turn, game.order) == (0, (1,))
    game = after(game, "8C")
    assert (game.phase, game.order, game.turn) == ("finished", (1, 0, 2), None)
    assert refusal(game, "9C", by=2) == "game_over"


def test_a_game_that_is_not_over_after_move_1500_is_interrupted():
    def late(*seats, moves):
        return position(*seats)._replace(moves_played=moves)

    assert after(late(seat("3C 4C"), moves=1498), "3C").phase == "playing"
    assert after(late(seat("3C 4C"), moves=1499), "3C").phase == "interrupted"
    assert after(late(seat("3C"), seat("4C"), seat("5C"), moves=1499), "3C").phase == "interrupted"
    assert after(late(seat("3C"), moves=1499), "3C").phase == "finished"


@pytest.mark.parametrize(
    ("game", "advice"),
    [
        (position(seat("2C 5D JC JS TC KC"), pile="9H"), "JC JS"),
        (position(seat("3C 4C"), transparent_rank="3"), "4C"),
        (position(seat("2C 2D 3C 3D TC"), pile="AH", transparent_rank="3"), "3C"),
        (position(seat("2C 2D TC 4C"), pile="AH"), "2C"),
        (position(seat("TC TD 4C"), pile="AH", voluntary_pickup=True), "TC"),
        (position(seat(up="2C+2D 2H TC"), pile="AH"), "2H"),
        (position(seat(up="6C 9H 6D")), "6C 6D"),
        (position(seat("4C"), pile="AH", stock="5C"), "chance"),
        (position(seat("4C"), pile="AH"), "pickup"),
        (after(position(seat(down="TC 4C 5C")), "flip 0"), "flip 1"),
    ],
)
def test_the_first_legal_move_is_the_plain_advice(game, advice):
    assert advice_first(observe(game, 0))[0] == move(advice)


def test_a_position_that_comes_back_is_counted_until_there_is_progress():
    game = position(seat("3C TC"), seat("4C 9C"), voluntary_pickup=True)
    circle = ("3C", "pickup", "TC")
    assert after(game, *circle).repeats == 0
    game = position(seat("3C 5C TC"), seat("4C 9C"), seat("6C 7C"), voluntary_pickup=True)
    circle = ("3C", "pickup", "6C", "pickup", "3C", "pickup", "6C", "pickup", "3C", "pickup")
    game = after(game, *circle, "6C", "pickup")
    assert game.repeats == 0
    game = after(game, *circle, "6C", "pickup")
    assert game.repeats == 6
    assert after(game, "TC").repeats == 0
