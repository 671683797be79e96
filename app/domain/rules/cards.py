"""Cards are short strings that begin with their rank.

`TD` is the ten of diamonds. `XR` and `XB` are the red and the black joker. A card of the second
deck has a `2` at the end, so that every card at a table has a code of its own.
"""

from collections.abc import Iterable
from functools import cache

Card = str
Rank = str
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"  # of an ordinary deck
JOKER = "X"
ALL_RANKS = RANKS + JOKER
SUITS = "CDHS"
JOKER_COLOURS = "RB"
SECOND_DECK = "2"
HEIGHT = {rank: height for height, rank in enumerate(ALL_RANKS)}


@cache
def make_deck(*, two_decks: bool, jokers: bool) -> Cards:
    """The cards of a table before the shuffle, in order of rank, then suit, then deck."""
    cards = [rank + suit for rank in RANKS for suit in SUITS]
    if jokers:
        cards += [JOKER + colour for colour in JOKER_COLOURS]
    endings = ("", SECOND_DECK) if two_decks else ("",)
    return tuple(card + ending for card in cards for ending in endings)


DECK = make_deck(two_decks=False, jokers=False)  # the cards of an ordinary table
ALL_CARDS = make_deck(two_decks=True, jokers=True)
PLACE_IN_DECK = {card: place for place, card in enumerate(ALL_CARDS)}

_RANK_SPELLINGS = {"10": "T"} | {typed: rank for rank in RANKS for typed in (rank, rank.lower())}
_CARD_SPELLINGS = {
    typed + typed_rest: card
    for card in ALL_CARDS
    for typed in (card[0], card[0].lower(), "10" if card[0] == "T" else card[0])
    for typed_rest in (card[1:], card[1:].lower())
}


def rank_of(card: Card) -> Rank:
    return card[0]


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort cards as in a new deck, so that a hand does not reveal the order of its draws."""
    return tuple(sorted(cards, key=PLACE_IN_DECK.__getitem__))


def read_rank(text: str) -> Rank | None:
    """The rank that a person means by `q` or `10`, if any. The joker is not one of them."""
    return _RANK_SPELLINGS.get(text)


def read_card(text: str) -> Card | None:
    """The card that a person means by `qs`, `10d` or `xr2`, if any."""
    return _CARD_SPELLINGS.get(text)
