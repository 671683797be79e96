"""Cards are two-letter strings, rank then suit: `TD` is the ten of diamonds."""

from collections.abc import Iterable

Card = str
Rank = str
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
HEIGHT = {rank: height for height, rank in enumerate(RANKS)}

_PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}
_RANK_SPELLINGS = {"10": "T"} | {typed: rank for rank in RANKS for typed in (rank, rank.lower())}
_CARD_SPELLINGS = {
    typed + typed_suit: rank + suit
    for typed, rank in _RANK_SPELLINGS.items()
    for suit in SUITS
    for typed_suit in (suit, suit.lower())
}


def rank_of(card: Card) -> Rank:
    return card[0]


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort cards by rank, then by suit, so that a hand does not reveal the order of its draws."""
    return tuple(sorted(cards, key=_PLACE_IN_DECK.__getitem__))


def read_rank(text: str) -> Rank | None:
    """The rank that a person means by `q` or `10`, if any."""
    return _RANK_SPELLINGS.get(text)


def read_card(text: str) -> Card | None:
    """The card that a person means by `qs` or `10d`, if any."""
    return _CARD_SPELLINGS.get(text)
