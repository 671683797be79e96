"""The computer players by name."""

from collections.abc import Sequence
from random import Random

from app.bots import easy, medium
from app.domain.rules.events import Event
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight

SEARCHING_LEVELS = frozenset({"tricky", "hard"})
"""These remember and need the kernel. They get the slow lane, and the events as `history`."""


def dice_for(seed: str, seat: int, seq: int) -> Random:
    """The dice for one decision, so that a job that runs twice decides the same."""
    return Random(f"dice:{seed}:{seat}:{seq}")


def choose(level: str, sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    """`history` is every event so far, as this seat witnessed it."""
    match level:
        case "easy":
            return easy.choose(sight, dice)
        case "medium":
            return medium.choose(sight, dice)
        case "tricky":
            from app.bots import tricky  # brings numba, which an API process must not pay for

            return tricky.choose(sight, history, dice)
        case "hard":
            from app.bots import hard

            return hard.choose(sight, history, dice)
    raise ValueError(f"There is no computer level called {level!r}.")


def warm_up() -> None:
    """Load whatever a level needs, so that its first turn is as quick as any other."""
    from app.bots import search

    search.warm_up()
