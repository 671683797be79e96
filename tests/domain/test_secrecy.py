"""Deal again the cards that a seat was never shown: nothing that it is told may change."""

import json
import re
from dataclasses import dataclass, is_dataclass
from random import Random

import pytest

from app.domain import turns
from app.domain.rules.cards import in_order
from app.domain.rules.errors import Refusal
from app.domain.rules.events import Event, Revealed
from app.domain.rules.moves import Move
from app.service.views import view
from tests.support.random_play import random_game


def cards_in(value):
    return set(re.findall(r'"([2-9TJQKAX][CDHSRB]2?)"', json.dumps(value)))


def shown_to(seat, table):
    """Worked out from the true state, with no help from the code under test."""
    game = table.game
    face_up = [card for each in game.seats for position in each.face_up for card in position]
    return {*face_up, *game.pile, *game.burned, *(() if seat is None else game.seats[seat].hand)}


def redealt(value, swap):
    if isinstance(value, str):
        return swap.get(value, value)
    if is_dataclass(value):
        return type(value)(*(redealt(each, swap) for each in vars(value).values()))
    if isinstance(value, list | tuple):
        items = [redealt(each, swap) for each in value]
        return value._make(items) if hasattr(value, "_make") else type(value)(items)
    return value


def answer(table, seat, move):
    try:
        turns.person_moves(table, seat, move, None, 0)
    except Refusal as refusal:
        return refusal.code, refusal.detail
    return "accepted"


@pytest.mark.parametrize("seed", range(30))
def test_views_events_and_errors_do_not_depend_on_unseen_cards(seed):
    dice = Random(seed)
    seat = dice.choice([0, 1, 1, None])
    seen, history = set(), []
    for change in random_game(dice, extra_cards=seed % 2):
        table, events = change
        history += change.timed_events
        seen |= shown_to(seat, table)
        seen |= {event.card for event in events if isinstance(event, Revealed)}
        assert cards_in(view(table, seat, {}, change.timed_events)) <= seen
        if table.game.moves_played > 100 or table.game.moves_played % 7:
            continue
        unseen = [card for card in table.terms.rules.deck if card not in seen]
        swap = dict(zip(unseen, dice.sample(unseen, len(unseen)), strict=True))
        game = redealt(table.game, swap)
        seats = tuple(each._replace(hand=in_order(each.hand)) for each in game.seats)
        other = table._replace(game=game._replace(seats=seats))
        assert view(other, seat, {}, redealt(history, swap)) == view(table, seat, {}, history)
        for card in unseen if seat is not None else ():
            for move in (Move("play", (card,)), Move("swap", hand=card, face_up=card)):
                assert answer(other, seat, move) == answer(table, seat, move) != "accepted"


def test_an_event_with_no_rule_for_who_may_see_it_is_never_passed_on():
    @dataclass(frozen=True)
    class Peeked(Event):
        type = "peeked"
        card: str

    with pytest.raises(NotImplementedError, match="peeked"):
        Peeked("AS").seen_by(0)
