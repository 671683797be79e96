"""The errors that refuse a request. Each has a code for programs and a sentence for people."""

import dataclasses
from enum import Enum
from typing import Any


class Reason(Enum):
    """An error code and one sentence, which has a `{placeholder}` for each of its values.

    Clients look up translations by a member's name, so never rename a member once it is released.
    """

    def __init__(self, code: str, sentence: str) -> None:
        self.code = code
        self.sentence = sentence

    @property
    def word(self) -> str:
        return self.name.lower()

    def say(self, params: dict[str, Any]) -> str:
        shown = {
            name: ", ".join(value) if isinstance(value, list) else value
            for name, value in params.items()
        }
        return self.sentence.format_map(shown)


class Illegal(Reason):
    """Why the rules forbid a move."""

    GAME_OVER = "game_over", "The game is over ({status})."
    NOT_YOUR_TURN = "not_your_turn", "It is not your turn."
    ALREADY_READY = "not_your_turn", "You are ready; wait for the others."
    NOT_IN_HAND = "card_not_held", "{card} is not in your hand."
    NOT_FACE_UP = "card_not_held", "{card} is not among your face-up cards."
    NOT_HELD = "card_not_held", "{card} is not in your hand or among your face-up cards."
    MIXED_PLAY = "mixed_ranks", "All the cards of one play must have the same rank."
    MIXED_STACK = "mixed_ranks", "A card can only be stacked on one of its own rank."
    TOO_LOW = "does_not_fit", "{card} does not fit: play at least {rank}."
    TOO_HIGH = "does_not_fit", "{card} does not fit: play at most {rank}."
    SETUP_IS_OVER = "move_not_allowed", "Set-up is over."
    STILL_IN_SETUP = "move_not_allowed", "Play starts when all are ready: send a ready move."
    OPTION_IS_OFF = "move_not_allowed", "This table plays without {move} moves."
    SETUP_MOVES_USED = (
        "move_not_allowed",
        "After {limit} set-up moves, ready is the only move left.",
    )
    STACK_IS_FIXED = "move_not_allowed", "A stack cannot be swapped or split."
    STACK_GOES_WHOLE = "move_not_allowed", "A stack is played whole: name all its cards."
    STACK_NEEDS_STOCK = "move_not_allowed", "Stacking needs a card in the stock to draw."
    FACE_UP_MUST_WAIT = "move_not_allowed", "Face-up cards wait until your hand is empty."
    FACE_DOWN_MUST_WAIT = (
        "move_not_allowed",
        "Face-down cards wait until your hand and face-up cards are gone.",
    )
    POSITION_IS_EMPTY = "move_not_allowed", "You have no face-down card at position {position}."
    MUST_FLIP = "move_not_allowed", "With only face-down cards left, you must flip one."
    MUST_PLAY = "move_not_allowed", "You have a card that fits, so you must play."
    STOCK_IS_EMPTY = "move_not_allowed", "The stock is empty, so there is no chance to take."
    NO_FACE_UP_TO_TAKE = (
        "move_not_allowed",
        "No face-up card goes with the pile here: leave it out.",
    )
    PILE_IS_EMPTY = "move_not_allowed", "The pile is empty, so there is nothing to pick up."


class Malformed(Reason):
    """Why a move or a choice of rules is wrong in any position."""

    INVALID_FIELDS = "invalid_request", "These fields are wrong: {fields}."
    NOT_A_MOVE = "invalid_request", 'A move is a dict whose "type" is one of {types}.'
    MOVE_LACKS_FIELD = "invalid_request", 'This move needs "{field}" ({type}).'
    NO_CARDS = "invalid_request", "Name one or more cards."
    NAMED_TWICE = "invalid_request", "{value} is named twice."
    RANK_CLASH = (
        "invalid_request",
        "{option} clashes with {other}: rank {rank} can have only one effect.",
    )
    NEEDS_TWO_DECKS = (
        "invalid_request",
        "One deck seats at most {limit}, so {seats} seats need two decks.",
    )
    WRONG_DECK_SIZE = (
        "invalid_request",
        "This deck has {count} cards, but the table's `two_decks` and `jokers` call for {length}.",
    )
    NOT_IN_THIS_DECK = (
        "invalid_request",
        "{card} is not one of this table's cards. Check `two_decks` and `jokers`.",
    )
    RANK_IS_SPECIAL = (
        "invalid_request",
        "{option} clashes with the basic rules: rank {rank} can have only one effect.",
    )


class Refusal(Exception):
    """A request was refused, and nothing was changed."""

    def __init__(self, reason: Reason, **params: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.params = params

    def __str__(self) -> str:
        return self.detail

    @property
    def code(self) -> str:
        return self.reason.code

    @property
    def detail(self) -> str:
        return self.reason.say(self.params)


class IllegalMove(Refusal):
    """The rules forbid this move in this position."""


@dataclasses.dataclass(frozen=True)
class Violation:
    """What is wrong with one field, or with one item of it if `params` has `item`."""

    field: str
    reason: Reason
    params: dict[str, Any] = dataclasses.field(default_factory=dict)

    @property
    def detail(self) -> str:
        item = f"Item {self.params['item']}: " if "item" in self.params else ""
        return item + self.reason.say(self.params)


class InvalidInput(Refusal):
    """Input that is wrong whatever the state of the game."""

    def __init__(self, *violations: Violation) -> None:
        names = dict.fromkeys(violation.field for violation in violations)
        super().__init__(Malformed.INVALID_FIELDS, fields=list(names))
        self.violations = violations

    @property
    def detail(self) -> str:
        return " ".join(f"{each.field}: {each.detail}" for each in self.violations[:3])
