"""The compiled copy of the rules against the domain, move by move."""

from itertools import combinations, islice
from random import Random

import numpy as np
import pytest

from app.bots.kernel import dealing, features, network, playouts, styles
from app.bots.kernel import game as fast
from app.bots.kernel.bags import one_of_each, pack, size
from app.bots.kernel.encoding import (
    empty_game,
    encode_belief,
    encode_move,
    encode_sight,
    seats_in_play,
)
from app.bots.kernel.jit import entry_point
from app.bots.memory import SeatMemory, recall
from app.bots.training import any_table
from app.domain.rules.advice import plain_advice
from app.domain.rules.cards import HEIGHT, rank_of
from app.domain.rules.legal import legal_moves
from app.domain.rules.options import JOKER_EFFECTS, MAX_SEATS, MIN_SEATS, PRESETS, SWITCHES, Rules
from app.domain.rules.sight import observe
from tests.bots.games import erratic, erratic_game, level, play, position

SEAT_COUNTS = range(MIN_SEATS, MAX_SEATS + 1)

# As entry points these are cached on disk, and so compiled only once.
list_moves, make_move, plain_move, start_play, deal_unseen, describe, forward_pass, table_kind = (
    entry_point(function.py_func)
    for function in (
        fast.list_moves,
        fast.make_move,
        styles.plain_move,
        dealing.start_play,
        playouts.deal_unseen,
        features.describe,
        network.forward_pass,
        network.table_kind,
    )
)


def tables():
    """Rules and a number of seats: no option, each by itself, and many at random.

    A new option is found without being told.
    """
    dice = Random(1)
    plain = Rules(**dict.fromkeys(SWITCHES, False))
    others = [name for name in Rules._fields if name != "jokers"]
    alone = [plain._replace(**{name: name in SWITCHES or "9"}) for name in others]
    alone += [plain._replace(jokers=effect) for effect in JOKER_EFFECTS]
    small = [(rules, dice.randint(2, 5)) for rules in (plain, *alone)]
    return [*small, *(any_table(dice) for _ in range(100))]


def encode_truth(game, seat):
    """The whole game as a struct in which `seat` is seat 0."""
    sight = observe(game, seat)
    struct = encode_sight(sight, [SeatMemory(set(), set(each.hand)) for each in game.seats])
    seats = seats_in_play(sight)
    for index, number in enumerate(seats):
        blind = heights(game.seats[number].face_down)
        struct["face_down"][index, : len(blind)] = blind
    struct["stock"][: len(game.stock)] = heights(reversed(game.stock))
    struct["stock_count"] = len(game.stock)
    struct["turn"] = seats.index(seat if game.turn is None else game.turn)
    return struct


def heights(cards):
    return [HEIGHT[rank_of(card)] for card in cards if card]


def essence(struct):
    fields = "hand face_up face_down_count pile burned stock_count demand run turn direction"
    return {field: struct[field].tolist() for field in fields.split()}


def flips_last(turn, dice):
    """The kernel knows one flip only, of the last card."""
    move = erratic(turn, dice)
    return legal_moves(turn.sight)[-1] if move.type == "flip" else move


def test_the_mixes_have_every_pair_of_options_in_each_state():
    mixes = [rules for rules, _ in tables()]
    assert {seat_count for _, seat_count in tables()} == set(SEAT_COUNTS)
    for first, second in combinations(Rules._fields, 2):
        states = {(bool(getattr(each, first)), bool(getattr(each, second))) for each in mixes}
        assert len(states) == 4, (first, second)


@pytest.mark.parametrize("seat_count", SEAT_COUNTS)
def test_the_kernel_plays_by_the_rules_of_the_domain(seat_count):
    listed = np.zeros(fast.MOST_MOVES, np.int64)
    for seed, (rules, seats) in enumerate(tables()):
        if seats != seat_count:
            continue
        struct = None
        for turn, move, after in play(rules, [flips_last] * seat_count, seed):
            sight = turn.sight
            if sight.phase == "setup":
                continue
            if struct is None:
                anchor, struct = turn.seat, encode_truth(turn.game, turn.seat)
            legal = {encode_move(sight, each) for each in legal_moves(sight)}
            assert sorted(listed[: list_moves(struct, listed)]) == sorted(legal)
            assert plain_move(struct) == encode_move(sight, plain_advice(sight))
            mover = int(struct["turn"])
            make_move(struct, encode_move(sight, move))
            went_out = turn.seat in after.order
            assert struct["winner"] == (mover if went_out else fast.NOBODY)
            if went_out:
                struct = None
            elif after.phase == "playing":
                assert essence(struct) == essence(encode_truth(after, anchor)), (seed, rules)


def test_a_bag_holds_all_the_cards_of_two_decks():
    deck = pack(Rules(two_decks=True, jokers="burn").deck)
    assert size(deck) == 108
    assert size(one_of_each(deck)) == 14


def test_all_eight_cards_of_a_rank_can_be_played_at_once():
    nines = "9C 9D 9H 9S 9C2 9D2 9H2 9S2"
    turn = position(Rules(two_decks=True), f"{nines} KC / /", "4D / /", pile="5C")
    struct = encode_truth(turn.game, 0)
    assert plain_move(struct) == pack(nines.split())
    make_move(struct, plain_move(struct))
    assert (struct["hand"][0], struct["pile"], struct["turn"]) == (pack("K"), 0, 0)


@pytest.mark.parametrize(
    ("rules", "seat_count", "kind"),
    [
        *((rules, 2, "ordinary") for rules in PRESETS.values()),
        (Rules(again_rank="A", wild_rank="A"), 2, "ordinary"),
        (Rules(skip_rank="K"), 3, "ordinary"),
        (Rules(skip_rank="K"), 2, "special_cards"),
        (Rules(again_rank="A"), 3, "special_cards"),
        (Rules(jokers="reverse"), 2, "special_cards"),
        (Rules(jokers="reverse", two_decks=True), 2, "two_decks"),
    ],
)
def test_a_table_gets_the_weights_of_its_kind(rules, seat_count, kind):
    assert network.TABLE_KINDS[table_kind(empty_game(rules, seat_count))] == kind


@pytest.mark.parametrize("seed", range(16))
def test_the_kernel_sets_up_as_the_plain_advice_does(seed):
    rules = Rules(two_decks=True, jokers="burn") if seed % 2 else Rules()
    seat_count = SEAT_COUNTS[seed // 2 % (len(SEAT_COUNTS) if rules.two_decks else 4)]
    turns = list(islice(play(rules, [level("medium")] * seat_count, seed), 5 * seat_count))
    started = next(turn.game for turn, _, _ in turns if turn.game.phase == "playing")
    struct, expected = encode_truth(turns[0][0].game, 0), encode_truth(started, 0)
    start_play(struct, new_workspace(seed))
    assert struct["hand"].tolist() == expected["hand"].tolist()
    lowest = [min(map("3456789JQKAT2X".index, map(rank_of, seat.hand))) for seat in started.seats]
    assert lowest[struct["turn"]] == lowest[started.turn]


def new_workspace(seed):
    workspace = np.zeros(1, styles.WORKSPACE)[0]
    workspace["state"] = Random(seed).getrandbits(64)
    return workspace


def some_turns(seed):
    return [turn for turn, _, _ in islice(erratic_game(seed), 0, 300, 9)]


def imagined(turn, seed):
    memory = recall(turn.history, turn.game.rules)
    struct = encode_sight(turn.sight, memory)
    deal_unseen(struct, encode_belief(turn.sight, memory), new_workspace(seed))
    return struct


@pytest.mark.parametrize("seed", range(12))
def test_an_imagined_deal_has_every_card_once_and_in_the_right_numbers(seed):
    for turn in some_turns(seed):
        struct, truth = imagined(turn, seed), encode_truth(turn.game, turn.seat)
        blind = struct["stock"][: struct["stock_count"]].tolist()
        for cards, count in zip(struct["face_down"], struct["face_down_count"], strict=True):
            blind += cards[:count].tolist()
        bags = [*struct["hand"], *struct["face_up"].flat, struct["pile"], struct["burned"]]
        assert sum(bags) + sum(1 << 4 * rank for rank in blind) == pack(turn.game.rules.deck)
        assert struct["stock_count"] == truth["stock_count"]
        assert list(map(card_count, struct["hand"])) == list(map(card_count, truth["hand"]))
        assert struct["hand"][0] == pack(turn.sight.hand)


def card_count(bag):
    return sum(int(digit) for digit in f"{bag:x}")


@pytest.mark.parametrize("seed", range(12))
def test_the_network_is_shown_nothing_that_its_seat_cannot_see(seed):
    for turn in some_turns(seed):
        described = set()
        for deal in range(3):
            struct, evaluation = imagined(turn, deal), new_workspace(0)["evaluation"]
            struct["style"] = styles.PLAIN
            describe(struct, 0, evaluation)
            assert evaluation["next_block"] <= features.INPUTS
            described.add(tuple(evaluation["on"][: evaluation["count"]]))
        assert len(described) == 1


def test_the_vector_code_computes_what_numpy_does():
    net, evaluation = network.blank_network(), new_workspace(0)["evaluation"]
    net["weights"] = np.random.default_rng(1).normal(0, 0.2, net["weights"].shape)
    on = [3, 700, 41, 42, features.INPUTS - 1]
    evaluation["stage"], evaluation["count"], evaluation["on"][:5] = 2, 5, on
    weights = net["weights"][2]
    total = np.maximum(weights[on].sum(axis=0), 0) @ weights[network.OUTPUT]
    assert forward_pass(net, evaluation) == pytest.approx(1 / (1 + np.exp(-total)), rel=1e-5)
