"""Rule-of-thumb players that `hard` never met in training, to check it against other styles."""

from collections.abc import Callable
from random import Random

from app.bots import medium
from app.domain.rules.advice import advice_first
from app.domain.rules.cards import HEIGHT, Cards, rank_of
from app.domain.rules.effects import burns, demand_of, effects, fits
from app.domain.rules.moves import Move
from app.domain.rules.sight import SeatSight, Sight


def attacker(sight: Sight, dice: Random) -> Move:
    """Keeps high pairs apart while it can draw, and plays over the next seat's face-up cards."""
    advised = medium.choose(sight, dice)
    if advised.type != "play" or sight.repeats:
        return advised
    following = _next_seat(sight)
    if not following.hand_count and (targets := sum(following.face_up, ())):
        for move in advice_first(sight):
            if move.type == "play" and _beats(sight, move, targets):
                return move
    if sight.stock_count and HEIGHT[rank_of(advised.cards[0])] > HEIGHT["T"]:
        return Move("play", advised.cards[:1])
    return advised


def collector(sight: Sight, dice: Random) -> Move:
    """Stacks whatever it can, and completes four of a rank whenever it can."""
    advised = medium.choose(sight, dice)
    moves = advice_first(sight)
    if advised.type == "ready":
        return next((move for move in moves if move.type == "stack"), advised)
    if sight.repeats:
        return advised
    ordinary = (move for move in moves if _is_ordinary(sight, move))
    return next((move for move in ordinary if burns(sight.pile + move.cards, sight.rules)), advised)


RIVALS: dict[str, Callable[[Sight, Random], Move]] = {"attacker": attacker, "collector": collector}


def _is_ordinary(sight: Sight, move: Move) -> bool:
    return move.type == "play" and not effects(sight.rules)[rank_of(move.cards[0])].always_fits


def _next_seat(sight: Sight) -> SeatSight:
    assert sight.seat is not None
    count = len(sight.seats)
    around = (
        sight.seats[(sight.seat + step * sight.direction) % count] for step in range(1, count)
    )
    return next(seat for seat in around if seat.place is None)


def _beats(sight: Sight, move: Move, targets: Cards) -> bool:
    pile = sight.pile + move.cards
    demand = demand_of(pile, sight.rules)
    answered = any(fits(rank_of(card), demand, sight.rules) for card in targets)
    return not answered and not burns(pile, sight.rules)
