"""What the coach tells a player: a hint, and after the game a verdict on each decision."""

from collections.abc import Sequence
from math import exp
from statistics import fmean
from typing import Any, Literal, NamedTuple

from app.domain.errors import Why
from app.domain.events import HintTaken
from app.domain.rules.errors import Illegal, Refusal
from app.domain.rules.moves import Move
from app.domain.table import Change, Table, add_events
from app.domain.turns import require_seq

LABELS = {"blunder": 0.16, "mistake": 0.08, "inaccuracy": 0.03, "good": 0.0}
"""Each label for a move, and the least chance of winning that such a move gives away."""

HINT_REASONS = {
    "only_move": "This is your only move.",
    "blind": "Your face-down cards are all alike to you, so take any.",
    "keep_layout": "Your cards are well placed as they are.",
    "better_face_up": "Put the {hand} on the table for the end, and take the {face_up} now.",
    "better_in_hand": "Take the {face_up} into your hand, where it is of more use than the {hand}.",
    "prepare_stack": "Put this {hand} on the table, so that you can stack your other one on it.",
    "stack": "Two cards of a rank go in one move, and you draw a new one.",
    "go_out": "These are your last cards.",
    "burn_four": "That makes four in a row, which burns the pile, and you move again.",
    "burn": "This burns the pile of {count}, and you move again.",
    "move_again": "After this you move again.",
    "unbeatable": "The next player cannot beat the {rank}.",
    "may_not_beat": "None of the cards that the next player is known to have beats the {rank}.",
    "only_special": "Nothing ordinary fits, so spend the {rank}.",
    "keep_special": "Keep the {kept} for when nothing else fits, and play the {rank}.",
    "keep_some": "Play only some of this rank, and keep the rest as an answer for later.",
    "lowest": "The {rank} is your lowest card that fits. Keep the higher ones.",
    "keep_lower": "Play the {rank} now, and keep the {kept} for when the pile is low.",
    "spend_special": "Spend the {rank} now, and keep the {kept} for a later pile.",
    "nothing_fits_chance": "Nothing fits, so try the stock before you take the pile.",
    "nothing_fits": "Nothing fits, so take the pile.",
    "take_pile": "Take the pile of {count} now: it costs less than the cards that you would spend.",
    "try_stock": "Try the stock, and keep the cards that you hold.",
}


class Hint(NamedTuple):
    seq: int  # which of the seat's moves it is for
    move: Move
    reason: str
    params: dict[str, Any]


class Decision(NamedTuple):
    """The coach's verdict on one move."""

    n: int  # the number of the move's event
    move: Move
    best: Move
    chance: float  # of going out first after the best move
    loss: float  # how much of that chance the move gave away

    @property
    def label(self) -> str:
        return next(label for label, least in LABELS.items() if self.loss >= least)


class Review(NamedTuple):
    decisions: tuple[Decision, ...] = ()
    status: Literal["pending", "ready", "failed"] = "pending"


def accuracy(decisions: Sequence[Decision]) -> float:
    """The mean score of the moves, from 0 to 100. A move with a `loss` of 0.1 scores about 14."""
    return round(fmean([100 * exp(-20 * each.loss) for each in decisions] or [100]), 1)


def require_hint_allowed(table: Table, seat: int, seq: int | None) -> None:
    if table.is_rated or len(table.players) > 1:
        raise Refusal(Why.NO_HINTS_HERE)
    if not table.terms.allow_hints:
        raise Refusal(Why.HINTS_TURNED_OFF)
    require_seq(table, seat, seq)
    if seat not in table.to_act:
        raise Refusal(Illegal.NOT_YOUR_TURN)


def take_hint(table: Table, seat: int, seq: int | None, now: int) -> Change:
    """Note that the player has been given a hint for their move number `seq`."""
    require_hint_allowed(table, seat, seq)
    if table.stakes.hint_taken:
        return Change(table)
    stakes = table.stakes._replace(hint_taken=True)
    return add_events(table._replace(stakes=stakes), now, HintTaken(seat))
