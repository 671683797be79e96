"""Reviews an ended game: finds one seat's decisions, and gives a verdict on each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.bots import levels, verdicts
from app.domain.coaching import Decision
from app.domain.events import Moved
from app.domain.rules import play
from app.domain.rules.events import Event
from app.domain.rules.game import deal
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight, observe
from app.domain.table import Table


class Choice(NamedTuple):
    """A move that the seat made, with what it knew at the time. `n` is the move's event number."""

    n: int
    sight: Sight
    history: Sequence[Event]
    made: Move


def choices(table: Table, events: Sequence[Event], seat: int) -> Iterator[Choice]:
    """The seat's moves for which it had a real choice, up to when the first seat went out.

    Moves that the clock or a stand-in computer made for a person are left out.
    """
    game = deal(table.terms.rules, table.secrets.deck, len(table.chairs))
    own = "person" if table.chairs[seat].player else "computer"
    seen = [event.seen_by(seat) for event in events]
    for n, event in enumerate(events, 1):
        if isinstance(event, Moved) and not game.order:
            if (event.seat, event.by) == (seat, own):
                sight = observe(game, seat)
                if verdicts.is_a_choice(sight):
                    yield Choice(n, sight, seen[: n - 1], event.move)
            game, _ = play.apply(game, event.seat, event.move)


def judge(choice: Choice) -> Decision:
    n, sight, history, made = choice
    # Not seeded from the table, so that the same position gets the same verdict in any game.
    dice = levels.dice_for("review", sight.seat or 0, sight.moves_played)
    return Decision(n, made, *verdicts.weigh(sight, history, made, dice))
