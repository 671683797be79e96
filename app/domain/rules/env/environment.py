"""The environment itself: its agents, turns and rewards."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ..cards import ALL_CARDS, DECK
from ..library import Game
from ..options import DEFAULT_PRESET
from ..reading import read_rules_of
from ..views import Json
from .actions import actions_for, decode
from .observations import Memory, observation_of


def env(seat_count: int = 2, **options: Any) -> "AECEnv[str, Any, int]":
    """Make a `PalaceEnv` in PettingZoo's usual wrappers.

    The options are `preset`, `rules`, `advised_seats` and `render_mode`.
    """
    checked = wrappers.AssertOutOfBoundsWrapper(PalaceEnv(seat_count, **options))
    return wrappers.OrderEnforcingWrapper(checked)


class PalaceEnv(AECEnv):  # type: ignore[misc]
    """One game of Palace.

    Rewards come at the end: 1 for the first out, -1 for the last, and evenly spaced in between.
    The seats in `advised_seats` are not agents: they follow the plain advice by themselves.
    """

    metadata = {"name": "palace_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        seat_count: int = 2,
        *,
        preset: str = DEFAULT_PRESET,
        rules: Mapping[str, Any] | None = None,
        advised_seats: Iterable[int] = (),
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = render_mode
        self._terms: dict[str, Any] = {"seat_count": seat_count, "preset": preset, "rules": rules}
        self._dice = Random()
        self.game = Game.new(**self._terms)
        self._rules = read_rules_of(self.game.view(None))
        self._memory = Memory()
        self._agent_at = {seat: f"player_{seat}" for seat in _own_seats(seat_count, advised_seats)}
        self._seat_of = {agent: seat for seat, agent in self._agent_at.items()}
        self.possible_agents = list(self._seat_of)
        size = len(self.observe(self.possible_agents[0])["observation"])
        action_count = len(actions_for(self._rules))
        card_count = len(ALL_CARDS if self._rules.has_extra_cards else DECK)
        self.action_spaces = {
            agent: spaces.Discrete(action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, card_count, (size,), np.int8),
                action_mask=spaces.Box(0, 1, (action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a game. A seed starts a series of deals, so it differs from `Game.new`'s seed."""
        if seed is not None:
            self._dice = Random(int(seed))
        self.game = Game.new(**self._terms, seed=self._dice.getrandbits(63))
        self._memory = Memory()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_on()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        seat = self._seat_of[agent]
        self._apply(seat, decode(action, self.game.view(seat)))
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's observation, made only from its own view and the public events."""
        return observation_of(self.game.view(self._seat_of[agent]), self._rules, self._memory)

    def render(self) -> str:
        view = self.game.view(None)
        seats = [
            f"seat {s['seat']}: {s['hand_count']} in hand, face up {s['face_up']}"
            for s in view["seats"]
        ]
        return "\n".join([f"pile {view['pile']}, stock {view['stock_count']}", *seats])

    def close(self) -> None:
        """There is nothing to release."""

    def _apply(self, seat: int, move: Json) -> None:
        self.game = self.game.apply(seat, move)
        self._memory.note(self.game.events)  # it notes only what everyone sees

    def _go_on(self) -> None:
        """Move for the advised seats, until an agent may act or the game is over.

        So in set-up the agents go first, as people go before computers on a server.
        """
        while to_act := self.game.to_act:
            if agents := [self._agent_at[seat] for seat in to_act if seat in self._agent_at]:
                self.agent_selection = agents[0]
                return
            self._apply(to_act[0], self.game.advice(to_act[0]))
        if result := self.game.result:
            order = result["order"]
            for seat, agent in self._agent_at.items():
                self.rewards[agent] = 1 - 2 * order.index(seat) / (len(order) - 1)
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.truncations = dict.fromkeys(self.agents, True)


def _own_seats(seat_count: int, advised_seats: Iterable[int]) -> list[int]:
    advised = set(advised_seats)
    if not advised < set(range(seat_count)):
        raise ValueError(
            f"advised_seats lists some of the seats 0 to {seat_count - 1}, but not all of them."
        )
    return [seat for seat in range(seat_count) if seat not in advised]
