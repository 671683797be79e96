"""Converts the domain's objects to the kernel's structs."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile

import numpy as np

from app.bots.kernel.bags import HIGH_RANKS, NO_RANK, TWO, mask_of, pack
from app.bots.kernel.game import CHANCE, FIRST_POSITION, FLIP, GAME, NOBODY, PICKUP, PICKUP_WITH
from app.bots.kernel.jit import Struct
from app.bots.kernel.playouts import BELIEF
from app.bots.layouts import Layout
from app.bots.memory import SeatMemory
from app.domain.rules.cards import ALL_RANKS, HEIGHT, rank_of
from app.domain.rules.effects import Effect, demand_of, effects, fits
from app.domain.rules.moves import Move
from app.domain.rules.options import SWITCHES, Rules
from app.domain.rules.sight import Sight

# The probability of each style (PLAIN, CASUAL, SHARP, HOARDING). The rows are for a seat that has
# departed from the plain advice 0, 1, 2, 3 to 5, and 6 or more times.
_STYLE_ODDS = (
    (0.9, 0.07, 0.03, 0),
    (0.5, 0.35, 0.15, 0),
    (0.25, 0.45, 0.3, 0),
    (0.1, 0.45, 0.45, 0),
    (0.05, 0.25, 0.7, 0),
)
_STYLE_ODDS_OF_A_HOARDER = (0.03, 0.12, 0.6, 0.25)


@lru_cache(maxsize=256)
def _encoded_table(rules: Rules, seat_count: int) -> Struct:
    def ranks_that(applies: Callable[[Effect], bool]) -> int:
        return mask_of(rank for rank, effect in effects(rules).items() if applies(effect))

    game = np.zeros(1, GAME)[0]
    game["deck"] = pack(rules.deck)
    for top in rules.ranks:
        demand = demand_of((top,), rules)
        game["fitting"][HEIGHT[top]] = mask_of(r for r in rules.ranks if fits(r, demand, rules))
    game["always_fitting"] = ranks_that(lambda effect: effect.always_fits)
    game["burning"] = ranks_that(lambda effect: effect.burns)
    game["lowering"] = ranks_that(lambda effect: effect.next_must_be == "at_most")
    game["transparent"] = ranks_that(lambda effect: effect.transparent)
    game["reversing"] = ranks_that(lambda effect: effect.reverses)
    game["forcing_pickup"] = ranks_that(lambda effect: effect.forces_pickup)
    game["traps"] = _traps(rules, seat_count)
    for option in set(Rules._fields).intersection(GAME.names or ()):
        value = getattr(rules, option)
        game[option] = value if option in SWITCHES else HEIGHT.get(value, NO_RANK)
    game["winner"] = NOBODY
    game["direction"] = 1
    game["seat_count"] = seat_count
    return game


def _traps(rules: Rules, seat_count: int) -> int:
    """The high ranks that hand the turn back to their player.

    Such a card looks strong, but few cards can follow it, so its player often has to pick it up.
    """
    return mask_of(
        rank
        for rank, effect in effects(rules).items()
        if rank in HIGH_RANKS
        and not effect.always_fits
        and (effect.moves_again or (effect.skips and seat_count == 2))
    )


def empty_game(rules: Rules, seat_count: int) -> Struct:
    return _encoded_table(rules, seat_count).copy()


def seats_in_play(sight: Sight) -> list[int]:
    """The seats that are not out, in the kernel's order: the viewer first, as seat 0."""
    assert sight.seat is not None
    seats = [*range(sight.seat, len(sight.seats)), *range(sight.seat)]
    return [seat for seat in seats if sight.seats[seat].place is None]


def encode_sight(sight: Sight, memory: Sequence[SeatMemory]) -> Struct:
    """A `GAME` struct that holds only the cards that the seat has seen."""
    seats = seats_in_play(sight)
    game = empty_game(sight.rules, len(seats))
    for index, seat in enumerate(seats):
        game["hand"][index] = game["shown"][index] = pack(memory[seat].shown)
        game["face_up"][index] = [pack(position) for position in sight.seats[seat].face_up]
        game["face_down_count"][index] = len(sight.seats[seat].face_down)
        game["ready"][index] = sight.seats[seat].ready
    game["hand"][0] = pack(sight.hand)
    game["pile"] = pack(sight.pile)
    game["burned"] = pack(sight.burned)
    game["stock_count"] = sight.stock_count
    game["direction"] = sight.direction
    demand = demand_of(sight.pile, sight.rules)
    game["demand"] = HEIGHT[demand.rank] if demand.rank else TWO
    if sight.pile:
        top = rank_of(sight.pile[-1])
        game["top"] = HEIGHT[top]
        game["run"] = len(list(takewhile(lambda card: rank_of(card) == top, sight.pile[::-1])))
    return game


def encode_layout(game: Struct, layout: Layout) -> Struct:
    """A copy of the game in which seat 0 is ready with this layout."""
    game = game.copy()
    game["hand"][0] = pack(layout.hand)
    game["shown"][0] = 0
    game["face_up"][0] = sorted(map(pack, layout.face_up))
    game["ready"][0] = True
    return game


def encode_belief(sight: Sight, memory: Sequence[SeatMemory]) -> Struct:
    belief = np.zeros(1, BELIEF)[0]
    for index, seat in enumerate(seats_in_play(sight)):
        belief["hidden_count"][index] = len(memory[seat].hidden)
        departures = memory[seat].departures
        odds = _STYLE_ODDS[departures if departures < 3 else 3 + (departures > 5)]
        belief["style_odds"][index] = _STYLE_ODDS_OF_A_HOARDER if memory[seat].hoards else odds
        for card, weights in enumerate(memory[seat].hidden):
            belief["rank_weights"][index, card] = [weights[rank] for rank in ALL_RANKS]
    return belief


def encode_move(sight: Sight, move: Move) -> int:
    if move.face_up:
        return PICKUP_WITH - [move.face_up in each for each in sight.own.face_up].index(True)
    if move.type != "play":
        return {"pickup": PICKUP, "chance": CHANCE, "flip": FLIP}[move.type]
    return pack(move.cards) + sum(
        FIRST_POSITION << position
        for position, cards in enumerate(sight.own.face_up)
        if cards and cards[0] in move.cards
    )
