"""What each rank does. A house rule for a rank is one line in `RANK_RULES`."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from typing import Any, Literal, NamedTuple

from .cards import HEIGHT, JOKER, RANKS, Cards, Rank, rank_of
from .errors import InvalidInput, Malformed, Violation
from .options import MAX_SEATS_WITH_ONE_DECK, MIN_SEATS, PRESETS, JokerEffect, Rules

Bound = Literal["anything", "at_least", "at_most"]


class Effect(NamedTuple):
    always_fits: bool = False
    next_must_be: Bound = "at_least"
    transparent: bool = False
    burns: bool = False
    moves_again: bool = False
    skips: bool = False
    reverses: bool = False
    forces_pickup: bool = False  # the cards leave the game, and the next seat takes the pile


class RankRule(NamedTuple):
    """How one house rule changes the effect of a rank."""

    gives: Mapping[str, Any]  # the fields that it sets in the rank's `Effect`
    fixed_rank: Rank | None = None  # for an on/off option, which does not name a rank itself
    may_be_the_two: bool = False


class Demand(NamedTuple):
    """What the pile asks of the next card, unless that card always fits."""

    must_be: Bound
    rank: Rank | None = None


RANK_RULES = {
    "seven_lower": RankRule({"next_must_be": "at_most"}, fixed_rank="7"),
    "transparent_rank": RankRule({"always_fits": True, "transparent": True}),
    "skip_rank": RankRule({"skips": True}),
    "reverse_rank": RankRule({"reverses": True}),
    "lower_rank": RankRule({"next_must_be": "at_most"}),
    "wild_rank": RankRule({"always_fits": True}),
    "burn_rank": RankRule({"burns": True}, may_be_the_two=True),
    "again_rank": RankRule({"moves_again": True}, may_be_the_two=True),
}

_BASIC_EFFECTS = {
    "2": Effect(always_fits=True, next_must_be="anything"),
    "T": Effect(always_fits=True, burns=True),
}

_JOKER_EFFECTS: dict[JokerEffect, Effect] = {
    "burn": Effect(always_fits=True, burns=True),
    "reverse": Effect(always_fits=True, transparent=True, reverses=True),
    "pickup": Effect(always_fits=True, forces_pickup=True),
}


def may_share(option: str, other: str) -> bool:
    """Whether two options may have the same rank."""
    pair = {option, other}
    return len(pair) == 2 and "wild_rank" in pair and "transparent_rank" not in pair


def ranks_for(option: str) -> list[Rank]:
    """The ranks that this option may be set to."""
    the_two = ["2"] if RANK_RULES[option].may_be_the_two else []
    return the_two + [rank for rank in RANKS if rank not in _BASIC_EFFECTS]


def _ranks_in_use(rules: Rules) -> dict[str, Rank]:
    chosen = {option: getattr(rules, option) for option in RANK_RULES}
    return {option: RANK_RULES[option].fixed_rank or on for option, on in chosen.items() if on}


@lru_cache(maxsize=1024)
def effects(rules: Rules) -> Mapping[Rank, Effect]:
    effect_of = {rank: _BASIC_EFFECTS.get(rank, Effect()) for rank in RANKS}
    for option, rank in _ranks_in_use(rules).items():
        effect_of[rank] = effect_of[rank]._replace(**RANK_RULES[option].gives)
    if rules.jokers:
        effect_of[JOKER] = _JOKER_EFFECTS[rules.jokers]
    return effect_of


def choose_rules(preset: str, changes: Mapping[str, Any], seat_count: int = MIN_SEATS) -> Rules:
    """The rules of a preset with some options changed. A large table gets two decks by default.

    Raises `InvalidInput` if a rank would get two effects that cannot be combined, or if there are
    too many seats for one deck.
    """
    needs_two_decks = seat_count > MAX_SEATS_WITH_ONE_DECK
    rules = PRESETS[preset]._replace(two_decks=needs_two_decks)._replace(**changes)
    if needs_two_decks and not rules.two_decks:
        seats = {"seats": seat_count, "limit": MAX_SEATS_WITH_ONE_DECK}
        raise InvalidInput(Violation("rules.two_decks", Malformed.NEEDS_TWO_DECKS, seats))
    in_use = _ranks_in_use(rules)
    for option, rank in in_use.items():
        if rank not in ranks_for(option):
            clash = {"option": option, "rank": rank}
            raise InvalidInput(Violation(f"rules.{option}", Malformed.RANK_IS_SPECIAL, clash))
    for other, option in combinations(in_use, 2):
        if in_use[option] == in_use[other] and not may_share(option, other):
            clash = {"option": option, "rank": in_use[option], "other": other}
            raise InvalidInput(Violation(f"rules.{option}", Malformed.RANK_CLASH, clash))
    return rules


def demand_of(pile: Cards, rules: Rules) -> Demand:
    effect_of = effects(rules)
    for card in reversed(pile):
        effect = effect_of[rank_of(card)]
        if effect.next_must_be == "anything":
            break
        if not effect.transparent:
            return Demand(effect.next_must_be, rank_of(card))
    return Demand("anything")


def is_exempt(rank: Rank, demand: Demand, rules: Rules) -> bool:
    """Whether this rank may be played on the pile no matter how high or low it is."""
    if rank == "T" and rules.ten_obeys_lower and demand.must_be == "at_most":
        return False
    return effects(rules)[rank].always_fits


def fits(rank: Rank, demand: Demand, rules: Rules) -> bool:
    if demand.rank is None or is_exempt(rank, demand, rules):
        return True
    if demand.must_be == "at_most":
        return HEIGHT[rank] <= HEIGHT[demand.rank]
    return HEIGHT[rank] >= HEIGHT[demand.rank]


def burns(pile: Cards, rules: Rules) -> bool:
    """Whether the cards just played, now on top of the pile, burn it."""
    top = rank_of(pile[-1])
    if effects(rules)[top].burns:
        return True
    return rules.four_burns and [rank_of(card) for card in pile[-4:]] == [top] * 4
