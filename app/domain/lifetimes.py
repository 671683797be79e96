"""How long a game is kept when nothing happens in it."""

from typing import NamedTuple

from app.domain.table import Table


class Lifetimes(NamedTuple):
    """For each kind of game, the seconds without a change after which it is deleted."""

    lobby: int  # not dealt yet
    idle: int  # in play
    ended: int
    unplayed: int  # abandoned before any person had played a card
    deserted: int  # abandoned before the deal


def lifetime_of(table: Table) -> str:
    """The name of the field of `Lifetimes` that applies to this game."""
    if table.game is None:
        return "deserted" if table.ended_unplayed else "lobby"
    if table.ended_unplayed:
        return "unplayed"
    return "ended" if table.has_ended else "idle"


def expires_at(table: Table, lifetimes: Lifetimes) -> int:
    return table.updated_at + int(getattr(lifetimes, lifetime_of(table))) * 1000
