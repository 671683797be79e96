"""Fields for practice games whose cards a test can rely on."""

from tests.support.people import NO_SETUP
from tests.support.positions import deck_for

# Each string is face down, face up, hand. Seat 0 starts, with 3C 3D TD against 4C 9C KC.
KNOWN = {
    "deck": deck_for("5C 5D 5H 6C 6D 6H 3C 3D TD", "7C 7D 7H 8C 8D 8H 4C 9C KC", stock="JC JD QC"),
    "rules": NO_SETUP,
}


def play(*cards, **more):
    return {"type": "play", "cards": list(cards), **more}


def computer_to_move(person, level="medium", **fields):
    return person.move(person.create(computers=[level], **KNOWN, **fields), play("3C"))
