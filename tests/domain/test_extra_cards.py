"""Jokers, two decks and large tables."""

from random import Random

import pytest

from app.domain.rules.advice import plain_advice
from app.domain.rules.cards import DECK
from app.domain.rules.effects import choose_rules
from app.domain.rules.errors import InvalidInput
from app.domain.rules.game import deal, shuffled
from app.domain.rules.options import JOKER_EFFECTS, Rules
from app.domain.rules.sight import observe
from tests.support.positions import after, cards, events_of, listed, move, position, seat


def types(events):
    return [event["type"] for event in events]


def dealt_with_hands(*hands, **options):
    rules = Rules(swap=False, stack=False, **options)
    rest = [card for card in rules.deck if card not in cards(" ".join(hands))]
    deck = [card for hand in hands for card in (*(rest.pop() for _ in range(6)), *cards(hand))]
    return deal(rules, (*deck, *rest), len(hands))


def test_each_card_has_a_code_of_its_own():
    decks = [
        Rules(two_decks=two, jokers=jokers).deck for two in (0, 1) for jokers in (None, "burn")
    ]
    assert [len(set(deck)) for deck in decks] == [52, 54, 104, 108]
    assert decks[0] == DECK
    assert {"7H", "7H2", "XR", "XB", "XR2", "XB2"} < set(decks[-1])


def test_a_seed_deals_an_ordinary_table_what_it_always_has():
    assert shuffled(Rules(), Random("deck:1"))[:6] == cards("KC 9H 8S 2D 5D 2S")


def test_more_than_five_seats_get_two_decks_or_are_refused():
    assert [choose_rules("classic", {}, seats).two_decks for seats in (5, 6)] == [False, True]
    with pytest.raises(InvalidInput, match="6 seats need two decks"):
        choose_rules("classic", {"two_decks": False}, 6)


def test_the_starting_order_is_rank_then_suit_then_deck_and_jokers_come_last():
    assert dealt_with_hands("3C2 9C 9D", "3C KC KD", two_decks=True).turn == 1
    assert dealt_with_hands("3C2 9C 9D", "3D KC KD", two_decks=True).turn == 0
    assert dealt_with_hands("XR XB XR2", "2C 2D 2H", two_decks=True, jokers="burn").turn == 1


def test_all_eight_of_a_rank_can_be_played_and_five_burn_the_pile():
    eight = "5C 5C2 5D 5D2 5H 5H2 5S 5S2"
    game = position(seat(f"{eight} 9C"), two_decks=True, four_burns=True)
    assert {len(each.cards) for each in listed(game)} == set(range(1, 9))
    assert after(game, "5C 5C2 5D 5D2 5H").pile == ()
    assert after(game, "5C 5C2 5D").pile == cards("5C 5C2 5D")


@pytest.mark.parametrize("effect", JOKER_EFFECTS)
def test_a_joker_always_fits(effect):
    game = position(
        seat("XR TC KC"), pile="7H", lower_rank="7", ten_obeys_lower=True, jokers=effect
    )
    assert listed(game) == [move("XR")]


def test_a_burning_joker_is_like_a_ten():
    for card in ("XR", "TC"):
        game = after(position(seat("XR TC 4C"), pile="AH", jokers="burn"), card)
        assert (game.pile, game.burned, game.turn) == ((), ("AH", card), 0)


def test_reversing_jokers_are_transparent_and_reverse_once():
    game = position(seat("XR XB 4C"), seat("3C"), seat("5C KC"), pile="9H", jokers="reverse")
    game = after(game, "XR XB")
    assert (game.direction, game.turn, listed(game)) == (-1, 2, [move("KC")])


def test_four_reversing_jokers_only_burn():
    options = {"jokers": "reverse", "two_decks": True, "four_burns": True}
    game = after(position(seat("XR XB 4C"), pile="XR2 XB2", opponents=2, **options), "XR XB")
    assert (game.pile, game.direction, game.turn) == ((), 1, 0)


def test_a_pickup_joker_leaves_the_game_and_the_next_seat_takes_the_rest():
    seats = seat("XR XB 4C"), seat(up="6C"), seat("5C")
    game = position(*seats, pile="9H KH", stock="JC", jokers="pickup", pickup_takes_face_up=True)
    events = events_of(game, "XR XB")
    assert types(events) == ["burned", "drew", "picked_up", "skipped"]
    assert (events[0]["cards"], events[2]["seat"]) == (["XR", "XB"], 1)
    game = after(game, "XR XB")
    assert game.seats[1] == seat("9H KH", up="6C")
    assert (game.pile, game.turn, game.moves_played) == ((), 2, 1)


def test_on_an_empty_pile_the_next_seat_only_misses_its_turn():
    game = position(seat("XR 4C"), jokers="pickup")
    assert types(events_of(game, "XR")) == ["burned", "skipped"]
    assert after(game, "XR").turn == 0


def test_going_out_with_a_pickup_joker():
    ends = position(seat("XR"), pile="9H", jokers="pickup")
    assert types(events_of(ends, "XR")) == ["burned", "went_out"]
    goes_on = position(seat("XR"), pile="9H", jokers="pickup", opponents=2)
    assert types(events_of(goes_on, "XR")) == ["burned", "went_out", "picked_up", "skipped"]
    assert after(goes_on, "XR").turn == 2


def test_a_joker_that_is_turned_up_has_its_effect():
    flip = position(seat(down="XR 3C"), pile="AH", jokers="pickup")
    chance = position(seat("3C"), pile="AH", stock="XR 4C", jokers="pickup")
    for game, text in ((flip, "flip 0"), (chance, "chance")):
        assert after(game, text).seats[1].hand == ("AC", "AH")


def test_the_plain_advice_puts_jokers_face_up_and_spends_them_last():
    setup = position(seat("XR 4C 5C", up="TC 2C AH", ready=False), jokers="burn")
    assert plain_advice(observe(setup, 0)) == move("swap XR AH")
    game = position(seat("XR XB TC 3C"), pile="AH", jokers="burn")
    assert plain_advice(observe(game, 0)) == move("TC")
    game = position(seat("XR XB 3C"), pile="AH", jokers="burn")
    assert plain_advice(observe(game, 0)) == move("XR")
