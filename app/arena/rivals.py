"""Rule-of-thumb players, to check `hard` against other styles."""

from collections.abc import Callable, Sequence
from random import Random

from app.bots import medium
from app.bots.memory import recall
from app.domain.rules.advice import advice_first, plain_advice
from app.domain.rules.cards import HEIGHT, Cards, rank_of
from app.domain.rules.effects import burns, demand_of, effects, fits
from app.domain.rules.events import Event
from app.domain.rules.moves import PICKUP, Move
from app.domain.rules.sight import SeatSight, Sight

_GOOD = "2TJQKAX"
_STALLS_UNTIL = 750


def attacker(sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    """Plays cards above ten one at a time while the stock lasts.

    Once the next seat's hand is empty, it plays what that seat's face-up cards cannot beat.
    """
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


def collector(sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    """Stacks whatever it can, and completes four of a rank whenever it can."""
    advised = medium.choose(sight, dice)
    moves = advice_first(sight)
    if advised.type == "ready":
        return next((move for move in moves if move.type == "stack"), advised)
    if sight.repeats:
        return advised
    ordinary = (move for move in moves if _is_ordinary(sight, move))
    return next((move for move in ordinary if burns(sight.pile + move.cards, sight.rules)), advised)


def hoarder(sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    """Takes a good pile while the stock lasts, and lays high cards one at a time."""
    moves, advised = advice_first(sight), plain_advice(sight)
    if sight.stock_count and PICKUP in moves and _is_good(sight.pile):
        return PICKUP
    if advised.type == "play" and sight.hand and rank_of(advised.cards[0]) in _GOOD:
        return Move("play", advised.cards[:1])
    return advised


def staller(sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    """Hoards, counts cards, and for 750 moves plays what the next seat is known not to beat."""
    if sight.phase == "setup" or sight.moves_played > _STALLS_UNTIL:
        return medium.choose(sight, dice)
    if sight.stock_count:
        return hoarder(sight, history, dice)
    following = _next_seat(sight)
    known = tuple(recall(history, sight.rules)[sight.seats.index(following)].shown)
    targets = known if following.hand_count else sum(following.face_up, ())
    singles = [move for move in advice_first(sight) if len(move.cards) == 1]
    if stopper := next(
        (move for move in singles if targets and _beats(sight, move, targets)), None
    ):
        return stopper
    is_close = following.hand_count < 3 and singles and _is_ordinary(sight, singles[0])
    if is_close:
        return [move for move in singles if _is_ordinary(sight, move)][-1]
    return PICKUP if PICKUP in advice_first(sight) and _is_good(sight.pile) else plain_advice(sight)


RIVALS: dict[str, Callable[[Sight, Sequence[Event], Random], Move]] = {
    each.__name__: each for each in (attacker, collector, hoarder, staller)
}


def _is_good(pile: Cards) -> bool:
    return 2 * sum(rank_of(card) in _GOOD for card in pile) > len(pile)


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
    """Whether the move leaves a pile on which none of the `targets` fits."""
    pile = sight.pile + move.cards
    demand = demand_of(pile, sight.rules)
    answered = any(fits(rank_of(card), demand, sight.rules) for card in targets)
    return not answered and not burns(pile, sight.rules)
