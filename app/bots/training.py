"""Trains the network of `hard`: `python -m app.bots.training`."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import click
import numpy as np

from app.bots.kernel.bags import HIGH_RANKS
from app.bots.kernel.encoding import empty_game
from app.bots.kernel.jit import Struct
from app.bots.kernel.learning import LONGEST_GAME, SAMPLE, practise
from app.bots.kernel.network import (
    OUTPUT,
    STAGES,
    TABLE_KINDS,
    WEIGHTS_FILE,
    blank_network,
    table_kind,
)
from app.bots.kernel.styles import SHARP, STYLES, WORKSPACE
from app.domain.rules.cards import RANKS
from app.domain.rules.effects import choose_rules
from app.domain.rules.errors import InvalidInput
from app.domain.rules.options import (
    DEFAULT_PRESET,
    JOKER_EFFECTS,
    MAX_SEATS,
    MAX_SEATS_WITH_ONE_DECK,
    MIN_SEATS,
    PRESETS,
    RANK_OPTIONS,
    SWITCHES,
    Rules,
)

_GAMES_PER_TABLE = 20
_FIRST_RATE, _LAST_RATE = 0.004, 0.0001


def any_rules(dice: Random) -> Rules:
    """Random rules for one deck with no jokers, in a combination that is allowed."""
    while True:
        switches = {name: dice.random() < 0.55 for name in SWITCHES if name != "two_decks"}
        ranks = {
            name: dice.choice(RANKS) if dice.random() < 0.45 else None for name in RANK_OPTIONS
        }
        with suppress(InvalidInput):
            return choose_rules(DEFAULT_PRESET, switches | ranks)


def any_table(dice: Random) -> tuple[Rules, int]:
    """Random rules, with jokers and two decks among the options, and a number of seats for them."""
    rules = _with_any_deck(any_rules(dice), dice)
    return rules, dice.randint(MIN_SEATS, _most_seats(rules))


def _with_any_deck(rules: Rules, dice: Random) -> Rules:
    jokers = dice.choice(JOKER_EFFECTS) if dice.random() < 0.5 else None
    return rules._replace(two_decks=dice.random() < 0.35, jokers=jokers)


def _most_seats(rules: Rules) -> int:
    return MAX_SEATS if rules.two_decks else MAX_SEATS_WITH_ONE_DECK


def _with_traps(rules: Rules, dice: Random) -> Rules:
    """These rules with high again and skip ranks, which random rules seldom have."""
    again, skip = dice.sample([*HIGH_RANKS, None], 2, counts=[1, 1, 3, 3, 2])
    with suppress(InvalidInput):
        changes = rules._asdict() | {"again_rank": again, "skip_rank": skip}
        return choose_rules(DEFAULT_PRESET, changes)
    return rules


def _tables(kinds: Collection[str], dice: Random) -> Iterator[tuple[str, Rules, Struct]]:
    """Endless tables of these kinds, each with its kind and its rules. Most of them are duels."""
    while True:
        preset = dice.choices([*PRESETS, "other"], [7, 6, 1, 6])[0]
        rules = _with_any_deck(PRESETS.get(preset) or any_rules(dice), dice)
        if dice.random() < 0.35:
            rules = _with_traps(rules, dice)
        is_duel = dice.random() < (0.4 if rules.two_decks else 0.7)
        table = empty_game(rules, 2 if is_duel else dice.randint(3, _most_seats(rules)))
        table["style"] = dice.choices(STYLES, [7, 3, 8, 2])[0]
        table["style"][0] = SHARP
        if (kind := TABLE_KINDS[table_kind(table)]) in kinds:
            yield kind, rules, table


def train(
    games: int, seed: int, start: Path | None, kinds: Collection[str] = TABLE_KINDS
) -> Struct:
    dice = Random(seed)
    network = blank_network()
    weights = network["weights"]
    weights[:] = np.random.default_rng(seed).normal(0, 0.03, weights.shape)
    weights[:, OUTPUT] = np.resize([0.25, -0.25], weights.shape[-1])
    first_rate = _FIRST_RATE
    if start:
        earlier, first_rate = np.load(start), _FIRST_RATE / 2
        # A kind of table that the earlier network lacked starts as a copy of another.
        earlier = earlier[np.arange(STAGES) % len(earlier)]
        weights[:] = 0  # inputs that the earlier network lacked start with zero weights
        weights[:, : earlier.shape[1] - 1], weights[:, OUTPUT] = earlier[:, :-1], earlier[:, -1]
    workspace = np.zeros(1, WORKSPACE)[0]
    workspace["state"] = dice.getrandbits(64)
    samples = np.zeros(LONGEST_GAME, SAMPLE)
    duels: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    tables = _tables(kinds, dice)
    for played in range(0, games, _GAMES_PER_TABLE):
        kind, rules, table = next(tables)
        rate = first_rate + (_LAST_RATE - first_rate) * played / games
        won = practise(table, rules.stack, _GAMES_PER_TABLE, rate, network, workspace, samples)
        if table["seat_count"] == 2 and not table["style"][1]:
            duels[kind] += _GAMES_PER_TABLE
            wins[kind] += won
        if duels.total() >= games / 100:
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
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(TABLE_KINDS),
    multiple=True,
    default=TABLE_KINDS,
    help="Train only this kind of table. May be repeated.",
)
def main(games: int, seed: int, out: Path, start: Path | None, kinds: tuple[str, ...]) -> None:
    """Train the network of the hard computer and save its weights."""
    np.save(out, train(games, seed, start, kinds)["weights"].astype(np.float16))


if __name__ == "__main__":
    main()
