"""Reactions: the few fixed things that people at a table can say to each other."""

from math import ceil

from app.domain.errors import RateLimited, Why
from app.domain.events import Reacted
from app.domain.table import Change, Table

REACTIONS = ("hello", "good_luck", "well_played", "oops", "wow", "laugh", "thanks", "good_game")


def react(table: Table, seat: int, reaction: str, now: int, *, pause_seconds: int) -> Change:
    """This leaves `updated_at` alone, so that reactions cannot keep an idle game from expiring."""
    chair = table.chairs[seat]
    too_soon_by = chair.reacted_at + pause_seconds * 1000 - now
    if pause_seconds and too_soon_by > 0:
        seconds = ceil(too_soon_by / 1000)
        raise RateLimited(Why.REACTION_TOO_SOON, limit=pause_seconds, seconds=seconds)
    table = table.with_chair(seat, chair._replace(reacted_at=now), version=table.version + 1)
    return Change(table, (Reacted(seat, reaction),))
