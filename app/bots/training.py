"""Trains the network of `hard`: `python -m app.bots.training`."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import click
import numpy as np

from app.bots.kernel.encoding import empty_game
from app.bots.kernel.jit import Struct
from app.bots.kernel.learning import LONGEST_GAME, SAMPLE, practise
from app.bots.kernel.network import OUTPUT, WEIGHTS_FILE, blank_network
from app.bots.kernel.styles import SHARP, STYLES, WORKSPACE
from app.domain.rules.cards import RANKS
from app.domain.rules.effects import choose_rules
from app.domain.rules.errors import InvalidInput
from app.domain.rules.options import DEFAULT_PRESET, PRESETS, RANK_OPTIONS, SWITCHES, Rules

_GAMES_PER_TABLE = 20
_FIRST_RATE, _LAST_RATE = 0.004, 0.0001


def any_rules(dice: Random) -> Rules:
    """Random rules: each option is on or off by chance, in a combination that is allowed."""
    while True:
        switches = {name: dice.random() < 0.55 for name in SWITCHES if name != "two_decks"}
        ranks = {
            name: dice.choice(RANKS) if dice.random() < 0.45 else None for name in RANK_OPTIONS
        }
        with suppress(InvalidInput):
            return choose_rules(DEFAULT_PRESET, switches | ranks)


def train(games: int, seed: int, start: Path | None) -> Struct:
    dice = Random(seed)
    network = blank_network()
    weights = network["weights"]
    weights[:] = np.random.default_rng(seed).normal(0, 0.03, weights.shape)
    weights[:, OUTPUT] = np.resize([0.25, -0.25], weights.shape[-1])
    first_rate = _FIRST_RATE
    if start:
        earlier, first_rate = np.load(start), _FIRST_RATE / 2
        weights[:] = 0  # inputs that the earlier network lacked start with zero weights
        weights[:, : earlier.shape[1] - 1], weights[:, OUTPUT] = earlier[:, :-1], earlier[:, -1]
    workspace = np.zeros(1, WORKSPACE)[0]
    workspace["state"] = dice.getrandbits(64)
    samples = np.zeros(LONGEST_GAME, SAMPLE)
    duels: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for played in range(0, games, _GAMES_PER_TABLE):
        preset = dice.choices([*PRESETS, "other"], [7, 6, 1, 6])[0]
        rules = PRESETS.get(preset) or any_rules(dice)
        table = empty_game(rules, dice.choices([2, 3, 4, 5], [13, 2, 4, 1])[0])
        table["style"] = dice.choices(STYLES, [7, 3, 8, 2])[0]
        table["style"][0] = SHARP
        rate = first_rate + (_LAST_RATE - first_rate) * played / games
        won = practise(table, rules.stack, _GAMES_PER_TABLE, rate, network, workspace, samples)
        if table["seat_count"] == 2 and not table["style"][1]:
            duels[preset] += _GAMES_PER_TABLE
            wins[preset] += won
        if duels.total() >= games / 25:
            rates = ", ".join(f"{name} {wins[name] / duels[name]:.1%}" for name in sorted(duels))
            click.echo(f"{played:,} games; duels won against the plain advice: {rates}")
            duels.clear()
            wins.clear()
    return network


@click.command()
@click.option("--games", type=click.IntRange(1), default=6_000_000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS_FILE)
@click.option(
    "--start", type=click.Path(exists=True, path_type=Path), help="Weights to go on from."
)
def main(games: int, seed: int, out: Path, start: Path | None) -> None:
    """Train the network of the hard computer and save its weights."""
    np.save(out, train(games, seed, start)["weights"].astype(np.float16))


if __name__ == "__main__":
    main()
