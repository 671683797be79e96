"""What a table needs next if no person does anything, and when."""

from typing import Literal, NamedTuple

from app.domain.table import Table


class Lifetimes(NamedTuple):
    """Seconds without a change after which a table is removed."""

    lobby: int
    idle: int
    ended: int


class Chore(NamedTuple):
    kind: Literal["computer", "clock", "result", "expiry"]
    at: int
    seat: int = 0


def next_chore(table: Table, lifetimes: Lifetimes, *, recorded: bool) -> Chore:
    if table.game is None:
        return Chore("expiry", table.updated_at + lifetimes.lobby * 1000)
    if table.has_ended:
        if recorded or table.terms.practice:
            return Chore("expiry", table.updated_at + lifetimes.ended * 1000)
        return Chore("result", table.updated_at)
    seat = table.to_act[0]
    if table.chairs[seat].computer:
        # The delay counts from the start of the turn, so a computer's set-up pauses only once.
        began = table.turn_began_at or table.updated_at
        return Chore("computer", began + table.terms.computer_delay_ms, seat)
    if table.deadline is not None:
        return Chore("clock", table.deadline, seat)
    return Chore("expiry", table.updated_at + lifetimes.idle * 1000)
