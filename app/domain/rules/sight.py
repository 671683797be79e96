"""What one seat may know. Views, events, refusals and computer players all start here.

A seat of `None` means a spectator.
"""

from typing import NamedTuple

from .cards import Cards
from .game import Game, Phase
from .options import Rules


class SeatSight(NamedTuple):
    hand_count: int
    face_up: tuple[Cards, ...]
    face_down: tuple[int, ...]  # the positions that still have a face-down card
    ready: bool
    setup_moves: int
    place: int | None


class Sight(NamedTuple):
    seat: int | None
    hand: Cards
    rules: Rules
    phase: Phase
    seats: tuple[SeatSight, ...]
    stock_count: int
    pile: Cards
    burned: Cards
    turn: int | None
    direction: int
    moves_played: int
    repeats: int

    @property
    def own(self) -> SeatSight:
        if self.seat is None:
            raise ValueError("A spectator has no seat.")
        return self.seats[self.seat]


def observe(game: Game, seat: int | None) -> Sight:
    seats = [
        SeatSight(
            len(each.hand),
            each.face_up,
            tuple([position for position, card in enumerate(each.face_down) if card]),
            each.ready,
            each.setup_moves,
            game.place_of(number),
        )
        for number, each in enumerate(game.seats)
    ]
    return Sight(
        seat,
        () if seat is None else game.seats[seat].hand,
        game.rules,
        game.phase,
        tuple(seats),
        len(game.stock),
        game.pile,
        game.burned,
        game.turn,
        game.direction,
        game.moves_played,
        game.repeats,
    )
