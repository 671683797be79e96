"""The computer players by name."""

from collections.abc import Sequence
from random import Random

from app.bots import easy, medium
from app.domain.rules.events import Event
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight

SEARCHING_LEVELS = frozenset({"tricky", "hard"})
"""The levels that need the compiled kernel and the game's events. They run in the slow lane."""


def dice_for(seed: str, seat: int, seq: int) -> Random:
    """The random generator for one decision, seeded so that a repeated job picks the same move."""
    return Random(f"dice:{seed}:{seat}:{seq}")


def choose(level: str, sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    """The move that this level makes. `history` is every event so far, as this seat saw it."""
    match level:
        case "easy":
            return easy.choose(sight, dice)
        case "medium":
            return medium.choose(sight, dice)
        case "tricky":
            # Imported here because it loads numba, which API processes do not need.
            from app.bots import tricky

            return tricky.choose(sight, history, dice)
        case "hard":
            from app.bots import hard

            return hard.choose(sight, history, dice)
    raise ValueError(f"There is no computer level called {level!r}.")


def warm_up() -> None:
    """Load or compile the kernel now, so that the first turn of `tricky` or `hard` is not slow."""
    from app.bots import search

    search.warm_up()
