"""Detects repeated positions, so that computer players can break out of a loop.

Between draws, everyone sees every change to a hand, so the count of repeats gives nothing away. The
fingerprints are hashes of the hidden hands, so they are never put in a `Sight`.
"""

from zlib import crc32

from .cards import rank_of
from .game import Game

_POSITIONS_REMEMBERED = 32


def note_position(before: Game, after: Game) -> Game:
    """Count in `repeats` the positions that have come back since the game last made progress."""
    if _progress(before) != _progress(after):
        return after._replace(positions_seen=(), repeats=0) if after.positions_seen else after
    if after.pile:  # a loop always has a pick-up, so positions with an empty pile are enough
        return after
    hands = "/".join("".join(map(rank_of, seat.hand)) for seat in after.seats)
    fingerprint = crc32(f"{hands} {after.turn} {after.direction}".encode())
    if fingerprint in after.positions_seen:
        return after._replace(repeats=after.repeats + 1)
    return after._replace(
        positions_seen=(*after.positions_seen, fingerprint)[-_POSITIONS_REMEMBERED:]
    )


def _progress(game: Game) -> object:
    """The parts of a game that no later move can restore."""
    tables = [(seat.face_up, seat.face_down) for seat in game.seats]
    return len(game.stock), len(game.burned), game.order, tables
