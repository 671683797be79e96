"""The full state of one game's cards, hidden ones included, and the deal."""

from random import Random
from typing import Any, Literal, NamedTuple

from .cards import PLACE_IN_DECK, Card, Cards, in_order
from .errors import InvalidInput, Malformed, Violation
from .options import HAND_SIZE, MAX_MOVES, POSITIONS, Rules

Phase = Literal["setup", "playing", "finished", "interrupted"]

STARTING_ORDER = "3456789JQKAT2X"


class Seat(NamedTuple):
    hand: Cards
    face_up: tuple[Cards, ...]  # by position; () once played
    face_down: tuple[Card | None, ...]  # by position; None once flipped
    ready: bool = True
    setup_moves: int = 0

    @property
    def card_count(self) -> int:
        return len(sum(self.face_up, self.hand)) + sum(card is not None for card in self.face_down)

    @property
    def has_cards(self) -> bool:
        return bool(self.hand) or any(self.face_up) or any(self.face_down)


class Game(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    stock: Cards  # top first
    pile: Cards = ()  # bottom first
    burned: Cards = ()
    turn: int | None = None  # None in set-up and after the end
    direction: int = 1
    order: tuple[int, ...] = ()  # the seats that are out, first out first; at the end, all seats
    moves_played: int = 0
    positions_seen: tuple[int, ...] = ()  # see repetition.py
    repeats: int = 0
    # Under `face_up_starts`, the seat that will start. It is kept secret until play begins.
    starter: int | None = None

    @property
    def phase(self) -> Phase:
        if self.turn is not None:
            return "playing"
        if len(self.order) == len(self.seats):
            return "finished"
        return "interrupted" if self.moves_played >= MAX_MOVES else "setup"

    def place_of(self, seat: int) -> int | None:
        return self.order.index(seat) + 1 if seat in self.order else None

    def with_seat(self, number: int, seat: Seat, **changes: Any) -> "Game":
        seats = (*self.seats[:number], seat, *self.seats[number + 1 :])
        return self._replace(seats=seats, **changes)


def shuffled(rules: Rules, dice: Random) -> Cards:
    return tuple(dice.sample(rules.deck, len(rules.deck)))


def check_deck(rules: Rules, deck: Cards) -> None:
    """Raise `InvalidInput` unless the deck has each card of such a table once."""
    if len(deck) != len(rules.deck):
        sizes = {"count": len(deck), "length": len(rules.deck)}
        raise InvalidInput(Violation("deck", Malformed.WRONG_DECK_SIZE, sizes))
    for card in deck:
        if card not in rules.deck:
            raise InvalidInput(Violation("deck", Malformed.NOT_IN_THIS_DECK, {"card": card}))
        if deck.count(card) > 1:
            raise InvalidInput(Violation("deck", Malformed.NAMED_TWICE, {"value": card}))


def deal(rules: Rules, deck: Cards, seat_count: int) -> Game:
    share = 2 * POSITIONS + HAND_SIZE
    shares = [deck[seat * share : (seat + 1) * share] for seat in range(seat_count)]
    seats = tuple(
        Seat(
            face_down=cards[:POSITIONS],
            face_up=tuple((card,) for card in cards[POSITIONS : 2 * POSITIONS]),
            hand=in_order(cards[2 * POSITIONS :]),
            ready=not (rules.swap or rules.stack),
        )
        for cards in shares
    )
    starter = lowest_as_dealt(seats) if rules.face_up_starts else None
    return start_if_ready(Game(rules, seats, stock=deck[seat_count * share :], starter=starter))


def lowest_as_dealt(seats: tuple[Seat, ...]) -> int:
    """The seat that was dealt the lowest rank, face up or in hand.

    In a tie, a face-up card wins over a hand card, and then the lower seat number wins.
    """
    *_, starter = min(
        (STARTING_ORDER.index(card[0]), card in seat.hand, number)
        for number, seat in enumerate(seats)
        for card in sum(seat.face_up, seat.hand)
    )
    return starter


def start_if_ready(game: Game) -> Game:
    """Start play if every seat is ready.

    The seat with the lowest hand card goes first, unless the deal has already set `starter`.
    """
    if not all(seat.ready for seat in game.seats):
        return game
    if game.starter is not None:
        return game._replace(turn=game.starter, starter=None)
    *_, starter = min(
        (STARTING_ORDER.index(card[0]), PLACE_IN_DECK[card], number)
        for number, seat in enumerate(game.seats)
        for card in seat.hand
    )
    return game._replace(turn=starter)
