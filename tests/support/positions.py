"""Builds a position in a line: `position(seat("5D JC"), seat("3H"), pile="9H")`."""

import pytest

from app.domain.rules import play
from app.domain.rules.cards import DECK, in_order
from app.domain.rules.errors import Refusal
from app.domain.rules.game import Game, Seat
from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import Move
from app.domain.rules.options import Rules
from app.domain.rules.sight import observe


def cards(text):
    return tuple(text.split())


def seat(hand="", up="", down="", ready=True):
    """Face-up positions are split by spaces, and a stack is joined with `+`."""
    face_up = [tuple(each.split("+")) for each in up.split()]
    face_down = list(cards(down))
    return Seat(
        in_order(cards(hand)),
        (*face_up, *[()] * (3 - len(face_up))),
        (*face_down, *[None] * (3 - len(face_down))),
        ready,
    )


def position(*seats, pile="", stock="", opponents=1, **options):
    """Seat 0 is to move. If only it is given, it gets opponents who hold an ace each."""
    if len(seats) == 1:
        seats += tuple(seat("A" + suit, ready=seats[0].ready) for suit in "CDHS"[:opponents])
    turn = 0 if all(each.ready for each in seats) else None
    return Game(Rules(**options), seats, cards(stock), cards(pile), turn=turn)


def move(text):
    """`5D 5H`, `swap AS 3C`, `flip 1` or `pickup`."""
    kind, *rest = text.split()
    if kind in ("swap", "stack"):
        return Move(kind, hand=rest[0], face_up=rest[1])
    if kind == "flip":
        return Move(kind, position=int(rest[0]))
    return Move(kind) if kind.islower() else Move("play", cards(text))


def after(game, *moves, by=None):
    for text in moves:
        game, _ = play.apply(game, _mover(game, by), move(text))
    return game


def events_of(game, text):
    return [event.as_dict() for event in play.apply(game, _mover(game, None), move(text))[1]]


def refusal(game, text, by=None):
    with pytest.raises(Refusal) as raised:
        after(game, text, by=by)
    return raised.value.code


def listed(game):
    return legal_moves(observe(game, _mover(game, None)))


def deck_for(*seats, stock=""):
    """A deck that deals these (face down, face up, hand) cards; the rest follow in order."""
    chosen = [card for text in (*seats, stock) for card in cards(text)]
    return [*chosen, *(card for card in DECK if card not in chosen)]


def _mover(game, by):
    return (game.turn or 0) if by is None else by
