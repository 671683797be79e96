"""What each rank does. A house rule that gives a rank an effect is one line in `_claims`."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from app.domain.cards import HEIGHT, RANKS, Cards, Rank, rank_of
from app.domain.refusal import Invalid
from app.domain.rules import PRESETS, Rules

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


def _claims(rules: Rules) -> Iterator[tuple[Rank | None, str, Effect]]:
    """Each special rank, the option or rule that makes it so, and its effect."""
    yield "2", "the rule that a two resets the pile", Effect(True, next_must_be="anything")
    yield "T", "the rule that a ten burns the pile", Effect(True, burns=True)
    yield "7" if rules.seven_lower else None, "seven_lower", Effect(next_must_be="at_most")
    yield rules.transparent_rank, "transparent_rank", Effect(True, transparent=True)
    yield rules.skip_rank, "skip_rank", Effect(skips=True)
    yield rules.reverse_rank, "reverse_rank", Effect(reverses=True)


@lru_cache(maxsize=1024)
def effects(rules: Rules) -> Mapping[Rank, Effect]:
    special = {rank: effect for rank, _, effect in _claims(rules)}
    return {rank: special.get(rank, Effect()) for rank in RANKS}


def choose_rules(preset: str, changes: Mapping[str, Any]) -> Rules:
    """A preset with some options changed. Refuses two effects on one rank."""
    rules = PRESETS[preset]._replace(**changes)
    owners: dict[Rank, str] = {}
    for rank, option, _ in _claims(rules):
        if rank in owners:
            clash = f"{option} clashes with {owners[rank]}: rank {rank} can have only one effect."
            raise Invalid({f"rules.{option}": [clash]})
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
