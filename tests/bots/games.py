"""Seeded games for the tests of the computer players."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from app.bots import levels
from app.bots.training import any_table
from app.domain import turns
from app.domain.events import Dealt, DealtSeat, Moved
from app.domain.rules.cards import in_order
from app.domain.rules.events import Event, PickedUp
from app.domain.rules.game import Game, Seat, shuffled
from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import Move
from app.domain.rules.options import Rules
from app.domain.rules.sight import Sight, observe
from app.domain.table import Chair, Secrets, Table, Terms


class Turn(NamedTuple):
    game: Game
    seat: int
    events: tuple[Event, ...]

    @property
    def sight(self) -> Sight:
        return observe(self.game, self.seat)

    @property
    def history(self) -> list[Event]:
        return [event.seen_by(self.seat) for event in self.events]


Player = Callable[[Turn, Random], Move]


def level(name: str) -> Player:
    def player(turn, dice):
        history = turn.history if name in levels.SEARCHING_LEVELS else ()
        return levels.choose(name, turn.sight, history, dice)

    return player


def erratic(turn: Turn, dice: Random) -> Move:
    """Makes every kind of move, yet gets its games finished."""
    if dice.random() < 0.3:
        return dice.choice(legal_moves(turn.sight))
    return level("medium")(turn, dice)


def play(rules: Rules, players: list[Player], seed: int) -> Iterator[tuple[Turn, Move, Game]]:
    """Each turn of one game, with the move made and the game after it."""
    dice = Random(seed)
    secrets = Secrets(shuffled(rules, dice), "salt", "dice")
    chairs = (Chair(computer="medium"),) * len(players)
    table, events = turns.deal_cards(
        Table("id", "CODE", Terms("", rules), secrets, chairs, 0, 0), 0
    )
    while not table.has_ended:
        turn = Turn(table.game, table.to_act[0], events)
        move = players[turn.seat](turn, dice)
        table, caused = turns.make_move(table, turn.seat, move, "computer", 0)
        events += caused
        yield turn, move, table.game


def erratic_game(seed: int) -> Iterator[tuple[Turn, Move, Game]]:
    """A game of `erratic` players at a random table, which may have jokers and two decks."""
    rules, seat_count = any_table(Random(seed))
    return play(rules, [erratic] * seat_count, seed)


def position(rules: Rules, *seats: str, pile: str = "") -> Turn:
    """An endgame with seat 0 to move, in which every hand was picked up in the open.

    A seat is written `hand / face up / face down`. All other cards are burned.
    """
    built = []
    for seat in seats:
        hand, up, down = (part.split() for part in seat.split("/"))
        face_up = (*((card,) for card in up), (), (), ())[:3]
        built.append(Seat(in_order(hand), face_up, (*down, None, None, None)[:3]))
    in_play = " ".join((*seats, pile)).split()
    burned = tuple(card for card in rules.deck if card not in in_play)
    game = Game(rules, tuple(built), (), tuple(pile.split()), burned, turn=0)
    return Turn(game, 0, tuple(_events_that_show(built)))


def _events_that_show(seats: list[Seat]) -> Iterator[Event]:
    """Each seat gets rid of the hand it was dealt, and picks up the one it has now."""
    yield dealt(*(tuple(filter(None, seat.face_up)) for seat in seats))
    for number, seat in enumerate(seats):
        yield Moved(number, Move("play", ("3?",) * 3), "person")
        yield PickedUp(number, seat.hand)


def dealt(*face_up) -> Dealt:
    return Dealt(tuple(DealtSeat(seat, None, None, each) for seat, each in enumerate(face_up)), 0)
