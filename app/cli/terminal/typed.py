"""Reads a typed line as a move. Whether the move is allowed is for the server to say."""

import re

from app.cli.terminal.words import POSITIONS, SUITS
from palace_client import Move

_CARD = re.compile("(?:10|[2-9tjqka])[cdhs]")
_AS_LETTERS = str.maketrans({symbol: suit.lower() for suit, symbol in SUITS.items()})
_BETWEEN = re.compile(r"[\s,+]+")


class NotAMove(Exception):
    """The message says what to type instead."""


def read_move(line: str, offered: list[Move]) -> Move:
    text = line.lower().translate(_AS_LETTERS).strip() or "1"
    if text.isdecimal():
        numbered = {str(number): move for number, move in enumerate(offered, 1)}
        if text not in numbered:
            raise NotAMove(f"The list ends at {len(offered)}. A card needs its suit, as in 7h.")
        return numbered[text]
    match _BETWEEN.split(text):
        case ["ready"]:
            return {"type": "ready"}
        case ["chance"]:
            return {"type": "chance"}
        case ["pickup"] | ["pick", "up"]:
            return {"type": "pickup"}
        case ["pickup", face_up] | ["pick", "up", face_up]:
            return {"type": "pickup", "face_up": face_up}
        case ["flip", where] if where in POSITIONS:
            return {"type": "flip", "position": POSITIONS.index(where)}
        case ["flip", *_]:
            raise NotAMove("Type flip left, flip middle or flip right.")
        case ["swap", hand, face_up] | ["swap", hand, "for", face_up]:
            return {"type": "swap", "hand": hand, "face_up": face_up}
        case ["stack", hand, face_up] | ["stack", hand, "on", face_up]:
            return {"type": "stack", "hand": hand, "face_up": face_up}
        case [("swap" | "stack") as verb, *_]:
            raise NotAMove(f"Name a hand card and then a face-up card, as in: {verb} kh ks")
        case ["play", *words] | [*words]:
            run = "".join(words)
            if (cards := _CARD.findall(run)) and "".join(cards) == run:
                return {"type": "play", "cards": cards}
    raise NotAMove("Type a number from the list, cards such as 7h 7s, or help.")
