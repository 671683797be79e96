"""Palace as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from .cards import RANKS, rank_of
from .library import Game
from .options import DEFAULT_PRESET, HAND_SIZE, POSITIONS
from .views import Json

ACTIONS: list[tuple[Any, ...]] = [
    ("ready",),
    ("chance",),
    *(("pickup", position) for position in (None, *range(POSITIONS))),
    *(("flip", position) for position in range(POSITIONS)),
    *(
        (kind, card, at)
        for kind in ("swap", "stack")
        for card in range(HAND_SIZE)
        for at in range(POSITIONS)
    ),
    *(
        ("play", rank, count, positions)
        for rank in RANKS
        for count in range(5)
        for positions in range(2**POSITIONS)
    ),
]
"""What each action number means.

A play is ("play", rank, number of cards from the hand, bit mask of the face-up positions). A swap
or a stack is (type, index in the hand, face-up position).
"""

_NUMBER_OF = {action: number for number, action in enumerate(ACTIONS)}
_MAX_COUNT = 52


def env(seat_count: int = 2, **options: Any) -> "AECEnv[str, Any, int]":
    """Make a `PalaceEnv` in PettingZoo's usual wrappers.

    The options are `preset`, `rules` and `render_mode`.
    """
    checked = wrappers.AssertOutOfBoundsWrapper(PalaceEnv(seat_count, **options))
    return wrappers.OrderEnforcingWrapper(checked)


class PalaceEnv(AECEnv):  # type: ignore[misc]
    """One game of Palace.

    Rewards come at the end: 1 for the first out, -1 for the last, and evenly spaced in between.
    """

    metadata = {"name": "palace_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        seat_count: int = 2,
        *,
        preset: str = DEFAULT_PRESET,
        rules: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = render_mode
        self._terms: dict[str, Any] = {"seat_count": seat_count, "preset": preset, "rules": rules}
        self._dice = Random()
        self.game = Game.new(**self._terms)
        self._shown: list[set[str]] = [set() for _ in range(seat_count)]
        self._burned: list[str] = []
        self.possible_agents = [f"player_{seat}" for seat in range(seat_count)]
        size = len(self.observe(self.possible_agents[0])["observation"])
        self.action_spaces = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _MAX_COUNT, (size,), np.int8),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._dice = Random(int(seed))
        self.game = Game.new(**self._terms, seed=self._dice.getrandbits(63))
        self._shown, self._burned = [set() for _ in self._shown], []
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.to_act[0]]

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        seat = self.possible_agents.index(agent)
        moves = _moves_by_action(self.game.view(seat))
        if action is None or int(action) not in moves:
            raise ValueError(f"The action mask does not allow {action}. It allows {sorted(moves)}.")
        self.game = self.game.apply(seat, moves[int(action)])
        self._remember(self.game.view(None)["events"])
        if result := self.game.result:
            for place, each in enumerate(result["order"]):
                self.rewards[self.agents[each]] = 1 - 2 * place / (len(self.agents) - 1)
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif not self.game.to_act:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.agents[self.game.to_act[0]]

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's observation, made only from its own view and the public events.

        Seats are listed starting with the agent's own. README.md gives the layout of the vector.
        """
        seat = self.possible_agents.index(agent)
        view = self.game.view(seat)
        wanted = view["next_card"] or {"must_be": None, "rank": None}
        top = view["pile"][-4:]
        numbers = [
            *_by_rank(view["you"]["hand"]),
            *_by_rank(view["pile"]),
            *(n for at in range(1, 4) for n in _by_rank(top[-at:][:1] if at <= len(top) else ())),
            *_by_rank(self._burned),
            *_by_rank(filter(None, [wanted["rank"]])),
            wanted["must_be"] == "at_most",
            view["stock_count"],
            view["direction"] == -1,
            view["status"] == "setup",
        ]
        for each in view["seats"][seat:] + view["seats"][:seat]:
            numbers += [n for position in each["face_up"] for n in _by_rank(position)]
            numbers += [at in each["face_down"] for at in range(POSITIONS)]
            numbers += _by_rank(self._shown[each["seat"]])
            numbers += [each["hand_count"], each["place"] or 0, each["seat"] in view["to_act"]]
        mask = np.zeros(len(ACTIONS), np.int8)
        mask[list(_moves_by_action(view))] = 1
        return {"observation": np.array(numbers, np.int8), "action_mask": mask}

    def render(self) -> str:
        view = self.game.view(None)
        seats = [
            f"seat {s['seat']}: {s['hand_count']} in hand, face up {s['face_up']}"
            for s in view["seats"]
        ]
        return "\n".join([f"pile {view['pile']}, stock {view['stock_count']}", *seats])

    def close(self) -> None:
        """There is nothing to release."""

    def _remember(self, events: list[Json]) -> None:
        """Track the burned cards, and the hand cards that everyone has seen."""
        for event in events:
            if event["type"] == "move":
                move, shown = event["move"], self._shown[event["seat"]]
                shown -= {*move.get("cards", ()), move.get("hand")}
                shown |= {move["face_up"]} if move["type"] == "swap" else set()
            elif event["type"] == "picked_up":
                self._shown[event["seat"]].update(event["cards"])
            elif event["type"] == "burned":
                self._burned += event["cards"]


def _by_rank(cards: Iterable[str]) -> list[int]:
    counts = Counter(map(rank_of, cards))
    return [counts[rank] for rank in RANKS]


def _moves_by_action(view: Json) -> dict[int, Json]:
    hand, face_up = view["you"]["hand"], view["seats"][view["you"]["seat"]]["face_up"]
    position_of = {card: at for at, cards in enumerate(face_up) for card in cards}

    def action(move: Json) -> tuple[Any, ...]:
        match move["type"]:
            case "play":
                positions = {position_of[card] for card in move["cards"] if card in position_of}
                from_hand = sum(card in hand for card in move["cards"])
                return (
                    "play",
                    rank_of(move["cards"][0]),
                    from_hand,
                    sum(1 << at for at in positions),
                )
            case "swap" | "stack":
                return move["type"], hand.index(move["hand"]), position_of[move["face_up"]]
            case "pickup":
                return "pickup", position_of.get(move.get("face_up"))
            case "flip":
                return "flip", move["position"]
        return (move["type"],)

    return {_NUMBER_OF[action(move)]: move for move in view["you"]["legal_moves"]}
