"""Seeded random tables and games."""

from app.domain import lobby, turns
from app.domain.advice import advice_first
from app.domain.cards import DECK
from app.domain.rules import Rules
from app.domain.sight import observe
from app.domain.table import Secrets, Terms


def random_rules(dice):
    switches = [dice.random() < 0.5 for _ in range(6)]
    free = [rank for rank in "3456789JQKA" if rank != "7" or not switches[4]]
    return Rules(
        *switches, *(rank if dice.random() < 0.5 else None for rank in dice.sample(free, 3))
    )


def table_of(people, computers=(), seat_count=None, deck=DECK, rules=None, **terms):
    """The change that opens a table and seats players named p0, p1 and so on, at time 0."""
    change = lobby.open_table(
        *("game", "CODE", Terms("vandtia", rules or Rules(), **terms)),
        Secrets(tuple(deck), "salt", "dice"),
        creator="p0",
        seat_count=seat_count or people + len(computers),
        computers=computers,
        now=0,
    )
    for number in range(1, people):
        change = change.then(lobby.join(change.table, f"p{number}", 0))
    return change


def random_game(dice):
    """Each change of a game with random rules, seats and cards. A third of the moves are wild."""
    change = table_of(dice.randint(2, 5), deck=dice.sample(DECK, 52), rules=random_rules(dice))
    yield change
    while not (table := change.table).has_ended:
        seat = dice.choice(table.to_act)
        moves = advice_first(observe(table.game, seat))
        wild = dice.random() < (0.8 if table.status == "setup" else 0.3)
        change = turns.person_moves(table, seat, dice.choice(moves) if wild else moves[0], None, 0)
        yield change


def all_cards(game):
    held = [
        card
        for seat in game.seats
        for card in (*seat.hand, *sum(seat.face_up, ()), *filter(None, seat.face_down))
    ]
    return [*held, *game.stock, *game.pile, *game.burned]
