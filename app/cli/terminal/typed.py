"""Reads a typed line as a move. Whether the move is allowed is for the server to say."""

import re
from collections.abc import Sequence
from contextlib import suppress

from app.cli.terminal.words import POSITIONS, SUITS, counted, rank_name
from palace_client import Move

# A card or a rank alone. In `2c2d` the second 2 starts a card, and in `2c2` it names the deck.
_NAME = re.compile(r"x(?:[rb]2?)?|(?:10|[2-9tjqka])(?:[cdhs](?:2(?![cdhs]))?)?")
_AS_LETTERS = str.maketrans({symbol: suit.lower() for suit, symbol in SUITS.items()})
_RANK_WORDS = {"ten": "t", "jack": "j", "queen": "q", "king": "k", "ace": "a", "joker": "x"}
_RANK_WORD = re.compile(rf"\b({'|'.join(_RANK_WORDS)})s?\b")
_BETWEEN = re.compile(r"[\s,+]+")
_BEFORE_A_LONE_SUIT = re.compile(r"\s+(?=[cdhs]\b)")


class NotAMove(Exception):
    """The message says what to type instead."""


def read_move(
    line: str, offered: list[Move], hand: Sequence[str] = (), face_up: Sequence[str] = ()
) -> Move:
    """A number that is on the list means that move, even if the player also holds such a rank."""
    text = _RANK_WORD.sub(lambda word: _RANK_WORDS[word[1]], line.lower())
    text = _BEFORE_A_LONE_SUIT.sub("", text.translate(_AS_LETTERS)).strip() or "1"
    if text.isdecimal():
        if move := {str(number): move for number, move in enumerate(offered, 1)}.get(text):
            return move
        with suppress(NotAMove):
            if len(offered_plays := _plays_of(_names_in([text]), offered)) == 1:
                return offered_plays[0]
        raise NotAMove(f"The list ends at {len(offered)}. For a card, type play 7 or 7h.")
    match _BETWEEN.split(text):
        case ["ready"]:
            return {"type": "ready"}
        case ["chance"]:
            return {"type": "chance"}
        case ["pickup"] | ["pick", "up"]:
            return {"type": "pickup"}
        case ["pickup", name] | ["pick", "up", name]:
            return {"type": "pickup", "face_up": _card(name, face_up, "face up")}
        case ["flip", where] if where in POSITIONS:
            return {"type": "flip", "position": POSITIONS.index(where)}
        case ["flip", *_]:
            raise NotAMove("Type flip left, flip middle or flip right.")
        case ["swap", first, second] | ["swap", first, "for", second]:
            return _exchange({"type": "swap"}, first, second, offered, hand, face_up)
        case ["stack", first, second] | ["stack", first, "on", second]:
            return _exchange({"type": "stack"}, first, second, offered, hand, face_up)
        case ["stack", name] if _is_rank(name):
            return _exchange({"type": "stack"}, name, name, offered, hand, face_up)
        case [("swap" | "stack") as verb, *_]:
            raise NotAMove(f"Name a hand card and then a face-up card, as in: {verb} kh ks")
        case ["play", *words]:
            return _play(_names_in(words), offered, [*hand, *face_up])
        case words:
            return _play(_names_in(words), offered, [*hand, *face_up])


def _names_in(words: list[str]) -> list[str]:
    names = [name for word in words for name in _NAME.findall(word)]
    if not names or "".join(names) != "".join(words):
        raise NotAMove("Type a number from the list, cards such as j or 7h 7s, or help.")
    return names


def _play(names: list[str], offered: list[Move], held: list[str]) -> Move:
    plays = _plays_of(names, offered)
    if len(names) == 1 and len(plays) > 1:
        numbers = " or ".join(str(offered.index(move) + 1) for move in plays)
        raise NotAMove(
            f"That could be move {numbers}. Type its number, or each card: {names[0]} {names[0]}"
        )
    if plays:
        return plays[0]
    cards: list[str] = []
    for name in sorted(names, key=_is_rank):  # a rank alone takes a card that is left over
        left = [card for card in held if card not in cards]
        if _matching(name, held) and not _matching(name, left):
            have = counted(len(_matching(name, held)))
            raise NotAMove(f"You named {name} too often. You have only {have} like that.")
        cards.append(_card(name, left, "to play"))
    return {"type": "play", "cards": cards}


def _plays_of(names: list[str], offered: list[Move]) -> list[Move]:
    """The listed plays that these ranks can mean. One rank alone may mean any number of cards."""
    ranks = set(map(_code, names))
    return [
        move
        for move in offered
        if move["type"] == "play"
        and {move["cards"][0][0]} == ranks
        and len(names) in (1, len(move["cards"]))
    ]


def _exchange(
    kind: Move,
    first: str,
    second: str,
    offered: list[Move],
    hand: Sequence[str],
    face_up: Sequence[str],
) -> Move:
    """Cards of one rank play alike, so any listed move that fits the names will do."""
    for from_hand, from_table in ((first, second), (second, first)):
        for move in offered:
            if (
                move["type"] == kind["type"]
                and move["hand"] in _matching(from_hand, hand)
                and move["face_up"] in _matching(from_table, face_up)
            ):
                return move
    return kind | {
        "hand": _card(first, hand, "in your hand"),
        "face_up": _card(second, face_up, "face up"),
    }


def _card(name: str, cards: Sequence[str], where: str) -> str:
    """The card that a name means. A full name that is not among `cards` is left to the server."""
    if not _NAME.fullmatch(name):
        raise NotAMove(f"{name} is not a card. Type one such as 7h, 10d or k.")
    if matching := _matching(name, cards):
        return matching[0]
    if _is_rank(name):
        raise NotAMove(f"You have no {rank_name(_code(name))} {where}.")
    return name


def _matching(name: str, cards: Sequence[str]) -> list[str]:
    """`7h` matches the seven of hearts of either deck."""
    return [card for card in cards if name and card.startswith(_code(name))]


def _is_rank(name: str) -> bool:
    return len(_code(name)) == 1


def _code(name: str) -> str:
    return name.replace("10", "t").upper()
