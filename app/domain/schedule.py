"""What a table needs next if no person does anything, and when."""

from typing import Literal, NamedTuple

from app.domain.table import Table


class Lifetimes(NamedTuple):
    """Seconds without a change after which a table is removed."""

    lobby: int
    idle: int
    ended: int
    unplayed: int
    deserted: int  # a lobby that everyone has left


class Chore(NamedTuple):
    kind: Literal["computer", "clock", "result", "quick_match", "expiry"]
    at: int
    seat: int = 0


def lifetime_of(table: Table) -> str:
    """Which of the `Lifetimes` applies."""
    if table.game is None:
        return "deserted" if table.ended_unplayed else "lobby"
    if table.ended_unplayed:
        return "unplayed"
    return "ended" if table.has_ended else "idle"


def next_chore(table: Table, lifetimes: Lifetimes, *, recorded: bool) -> Chore:
    if table.has_ended:
        if not recorded and (table.game or table.terms.site):
            return Chore("result", table.updated_at)
    elif (
        table.waits_in_quick_match
    ):  # a worker finds out who is still there, and when to look again
        return Chore("quick_match", table.updated_at)
    elif table.game is not None:
        seat = table.to_act[0]
        if table.chairs[seat].computer:
            # The delay counts from the start of the turn, so a computer's set-up pauses only once.
            began = table.turn_began_at or table.updated_at
            return Chore("computer", began + table.terms.computer_delay_ms, seat)
        if table.deadline is not None:
            return Chore("clock", table.deadline, seat)
    return Chore("expiry", expires_at(table, lifetimes))


def expires_at(table: Table, lifetimes: Lifetimes) -> int:
    return table.updated_at + int(getattr(lifetimes, lifetime_of(table))) * 1000
