"""What each rank does. A house rule for a rank is one line in `_house_effects`."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from .cards import HEIGHT, RANKS, Cards, Rank, rank_of
from .errors import InvalidInput, Malformed, Violation
from .options import PRESETS, Rules

Bound = Literal["anything", "at_least", "at_most"]


class Effect(NamedTuple):
    always_fits: bool = False
    next_must_be: Bound = "at_least"
    transparent: bool = False
    burns: bool = False
    skips: bool = False
    reverses: bool = False


class Demand(NamedTuple):
    """What the pile asks of the next card, unless that card always fits."""

    must_be: Bound
    rank: Rank | None = None


_BASIC_EFFECTS = {
    "2": Effect(always_fits=True, next_must_be="anything"),
    "T": Effect(always_fits=True, burns=True),
}


def _house_effects(rules: Rules) -> Iterator[tuple[Rank | None, str, Effect]]:
    """Each option's rank (`None` while it is off), its name, and its effect."""
    yield "7" if rules.seven_lower else None, "seven_lower", Effect(next_must_be="at_most")
    yield rules.transparent_rank, "transparent_rank", Effect(always_fits=True, transparent=True)
    yield rules.skip_rank, "skip_rank", Effect(skips=True)
    yield rules.reverse_rank, "reverse_rank", Effect(reverses=True)


@lru_cache(maxsize=1024)
def effects(rules: Rules) -> Mapping[Rank, Effect]:
    special = {rank: effect for rank, _, effect in _house_effects(rules) if rank} | _BASIC_EFFECTS
    return {rank: special.get(rank, Effect()) for rank in RANKS}


def choose_rules(preset: str, changes: Mapping[str, Any]) -> Rules:
    """A preset with some options changed. Refuses two effects on one rank."""
    rules = PRESETS[preset]._replace(**changes)
    owners: dict[Rank, str] = {}
    for rank, option, _ in _house_effects(rules):
        clash = {"option": option, "rank": rank}
        if rank in _BASIC_EFFECTS:
            raise InvalidInput(Violation(f"rules.{option}", Malformed.RANK_IS_SPECIAL, clash))
        if rank in owners:
            clash["other"] = owners[rank]
            raise InvalidInput(Violation(f"rules.{option}", Malformed.RANK_CLASH, clash))
        if rank is not None:
            owners[rank] = option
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


def fits(rank: Rank, demand: Demand, rules: Rules) -> bool:
    if demand.rank is None or effects(rules)[rank].always_fits:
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
