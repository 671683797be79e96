from itertools import combinations
from random import Random

import pytest

from app.domain.rules import play
from app.domain.rules.errors import Refusal
from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import CHANCE, PICKUP, READY, Move
from app.domain.rules.options import MAX_MOVES
from app.domain.rules.sight import observe
from app.store.formats import codec
from tests.support.random_play import all_cards, random_game


def candidates(game, seat, dice):
    """Moves of every kind, right and wrong."""
    own = game.seats[seat]
    near = [*own.hand, *sum(own.face_up, ()), *filter(None, own.face_down)]
    near = sorted({*near, *dice.sample(game.rules.deck, 2)})
    yield from (READY, CHANCE, PICKUP, *(Move("flip", position=each) for each in range(3)))
    yield from (Move("pickup", face_up=card) for card in near[::2])
    for rank in sorted({card[0] for card in near}):
        same = [card for card in near if card[0] == rank]
        for count in range(1, len(same) + 1):
            yield from (Move("play", chosen) for chosen in combinations(same, count))
    for _ in range(20 if game.phase == "setup" else 2):
        first, second = dice.sample(near, 2)
        yield from (Move(kind, hand=first, face_up=second) for kind in ("swap", "stack"))
        yield Move("play", (first, second))


def as_listed(move, own, takes):
    """The list gives hand plays by rank and count, and names a stack by its first card."""
    if move.type == "play" and set(move.cards) <= set(own.hand):
        return sorted(card[0] for card in move.cards)
    if move.type == "pickup":
        return move._replace(face_up="") if move.face_up in sum(own.face_up, ()) and takes else move
    if move.type == "stack":
        return move.hand, [each for each in own.face_up if move.face_up in each]
    return move._replace(cards=tuple(sorted(move.cards)))


def is_accepted(game, seat, move):
    try:
        play.apply(game, seat, move)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("batch", range(4))
def test_a_game_keeps_all_its_cards_and_ends(batch):
    for seed in range(batch * 30, batch * 30 + 30):
        for change in random_game(Random(seed), extra_cards=batch % 2):
            game = change.table.game
            assert sorted(all_cards(game)) == sorted(game.rules.deck)
            assert game.moves_played <= MAX_MOVES
            assert game.turn is None or game.seats[game.turn].has_cards
        if change.table.status == "finished":
            holding = len(game.seats) - 1 if game.rules.first_out_ends else 1
            assert [seat.has_cards for seat in game.seats].count(True) == holding
            assert game.seats[change.table.result.loser].has_cards
        else:
            assert (change.table.status, game.moves_played) == ("interrupted", MAX_MOVES)


@pytest.mark.parametrize("batch", range(4))
def test_every_listed_move_is_accepted_and_every_other_refused(batch):
    for seed in range(batch * 10, batch * 10 + 10):
        dice = Random(seed)
        for change in random_game(Random(seed), extra_cards=batch % 2):
            game = change.table.game
            if game.moves_played > 250:
                break
            for seat in {*change.table.to_act, dice.randrange(len(game.seats))}:
                own, moves = game.seats[seat], legal_moves(observe(game, seat))
                assert len(set(moves)) == len(moves)
                assert all(is_accepted(game, seat, move) for move in moves)
                takes = game.rules.pickup_takes_face_up and not own.hand
                forms = [as_listed(move, own, takes) for move in moves]
                for move in candidates(game, seat, dice):
                    assert is_accepted(game, seat, move) == (
                        as_listed(move, own, takes) in forms
                    ), move


def test_every_table_and_event_survives_being_stored():
    for seed in range(15):
        for change in random_game(Random(seed), extra_cards=seed % 2):
            text = codec.write_table(change.table).decode(errors="surrogateescape")
            assert codec.read_table(text, codec.FORMAT) == change.table
            assert (
                codec.read_events(map(codec.write_event, change.timed_events))
                == change.timed_events
            )
