"""Views as vectors. docs/train-a-policy.md gives the offsets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..cards import ALL_RANKS, HEIGHT, RANKS, Card, rank_of
from ..options import POSITIONS, Rules
from ..reading import read_events, read_rules_of
from .actions import actions_for, moves_by_action

_Json = Mapping[str, Any]


class Memory:
    """The burned cards, and the hand cards that everyone has seen. Only events tell of them."""

    def __init__(self) -> None:
        self.burned: set[Card] = set()
        self.shown: defaultdict[int, set[Card]] = defaultdict(set)

    def note(self, events: Iterable[_Json]) -> None:
        for event in events:
            if event["type"] == "move":
                move, shown = event["move"], self.shown[event["seat"]]
                shown -= {*move.get("cards", ()), move.get("hand")}
                shown |= {move["face_up"]} if move["type"] == "swap" else set()
            elif event["type"] == "picked_up":
                self.shown[event["seat"]].update(event["cards"])
            elif event["type"] == "burned":
                self.burned.update(event["cards"])


def encode(view: _Json, events: Iterable[_Json] | None = None) -> dict[str, Any]:
    """A seat's view as the environment shows it: `observation` and `action_mask`.

    `events` are as for `Game.from_view`. With all of them, the result equals the environment's.
    """
    memory = Memory()
    memory.note(read_events(view, events))
    return observation_of(view, read_rules_of(view), memory)


def observation_of(view: _Json, rules: Rules, memory: Memory) -> dict[str, Any]:
    mask = np.zeros(len(actions_for(rules)), np.int8)
    mask[list(moves_by_action(view))] = 1
    numbers = _numbers(view, ALL_RANKS if rules.has_extra_cards else RANKS, memory)
    return {"observation": np.array(numbers, np.int8), "action_mask": mask}


def _numbers(view: _Json, ranks: str, memory: Memory) -> list[int]:
    def by_rank(cards: Iterable[Card]) -> list[int]:
        counts = [0] * len(ranks)
        for card in cards:
            counts[HEIGHT[rank_of(card)]] += 1
        return counts

    seat, pile, in_setup = view["you"]["seat"], view["pile"], view["status"] == "setup"
    wanted = view["next_card"] or {"must_be": None, "rank": None}
    numbers = [
        *by_rank(view["you"]["hand"]),
        *by_rank(pile),
        *(n for depth in range(3) for n in by_rank(pile[::-1][depth : depth + 1])),
        *by_rank(memory.burned),
        *by_rank(filter(None, [wanted["rank"]])),
        wanted["must_be"] == "at_most",
        view["stock_count"],
        view["direction"] == -1,
        in_setup,
    ]
    for each in view["seats"][seat:] + view["seats"][:seat]:
        # In set-up a server leaves its computers out of `to_act` until the people are ready.
        may_act = not each["ready"] if in_setup else each["seat"] in view["to_act"]
        numbers += [n for position in each["face_up"] for n in by_rank(position)]
        numbers += [at in each["face_down"] for at in range(POSITIONS)]
        numbers += by_rank(memory.shown[each["seat"]])
        numbers += [each["hand_count"], each["place"] or 0, may_act]
    return numbers
