"""Games with fixed cards, so that a test knows every move in advance."""

from tests.support.people import NO_SETUP, seated
from tests.support.positions import deck_for

# Each string is a seat's cards: three face down, three face up, three in hand. Seat 0 starts.
ORDINARY = deck_for(
    "2C 2D 2H  AC AD 9H  3C 9C 9D", "JC JD JH  QC QD QH  4C 5C KD", stock="6C 6D 7C 3D TC"
)

# When both seats follow the plain advice, seat 0 wins in 58 moves. On the way it takes a chance,
# picks up, burns the pile and flips a card that does not fit.
SHORT = deck_for(
    "3C 9D 4H  6D 7S KH  5H AH 3S",
    "9H 5S 6C  TD 6S 3H  QH 8D 3D",
    stock="7H JH 9S JD JS 9C TC AC 5D JC TS 6H 7C 8H 7D QD 4S"
    " QS KD QC 2H AD 8C 2S 2C 5C 2D 8S KS KC 4C TH AS 4D",
)

# Every hand is three of a kind and higher than the last, so seat 0 wins in 31 moves.
BRISK = deck_for(
    "2S 4S 8S  TS 6S QS  3C 3D 3H",
    "AS 3S KS  JS 5S 9S  4C 4D 4H",
    stock=" ".join(rank + suit for rank in "56789JQKAT2" for suit in "CDH"),
)


def with_jokers(top, decks=1):
    """A deck with jokers that begins with these cards."""
    first = [*deck_for(), "XR", "XB"]
    every = first + [card + "2" for card in first] * (decks - 1)
    return [*top, *(card for card in every if card not in top)]


def duel(first, second, **fields):
    return seated(first, second, **{"deck": ORDINARY, "rules": NO_SETUP} | fields)


def huge_hand(people, size=32):
    """The first seat has picked up every pile, holds `size` cards or more, and is to move."""
    person = people[0]
    rules = NO_SETUP | {"four_burns": False, "voluntary_pickup": True}
    deck = deck_for("TC TD TH  2C 2D 2H  3C 3D 3H", stock="TS")
    if len(people) > 5:
        rules |= {"jokers": "reverse"}
        deck = with_jokers([*deck[:9], "TS", "TC2", "TD2", "TH2", "TS2", "2S"], decks=2)
    view = seated(*people, deck=deck, rules=rules)
    while True:
        mover = people[view["to_act"][0]]
        you = mover.look(view)["you"]
        if mover is person and len(you["hand"]) >= size:
            return person.look(view)
        view = mover.move(view, you["legal_moves"][-1 if mover is person else 0])
