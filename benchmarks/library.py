"""How fast `palace_rules` is, and how long `describe`'s texts are, in games by the plain advice."""

from collections.abc import Iterator
from statistics import mean
from time import process_time

from palace_rules import Game

from app.domain.rules.options import PRESETS
from palace_client import describe

GAMES = 500


def moves_a_second() -> float:
    moves, began = 0, process_time()
    for seed in range(GAMES):
        game = Game.new(2, seed=seed)
        while game.to_act:
            seat = game.to_act[0]
            game, moves = game.apply(seat, game.legal_moves(seat)[0]), moves + 1
    return moves / (process_time() - began)


def described_turns(preset: str, games: int) -> Iterator[str]:
    """Each of seat 0's turns against `medium`, with the events since its turn before."""
    for seed in range(games):
        game, events = Game.new(2, preset=preset, seed=seed), []
        while game.to_act:
            seat, view = game.to_act[0], game.view(0)
            events += view["events"]
            if seat == 0:
                view["seats"][1]["computer"] = "medium"
                yield describe(view | {"events": events})
                events = []
            game = game.apply(seat, game.advice(seat))


if __name__ == "__main__":
    print(f"{moves_a_second():,.0f} moves a second")
    for preset in PRESETS:
        lengths = list(map(len, described_turns(preset, GAMES)))
        print(f"describe, {preset}: {mean(lengths):.0f} characters, at most {max(lengths)}")
