"""Matches between computers that `palace arena` cannot set up."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from random import Random

import click

from app.arena.match import Match, deal, play_game
from app.arena.players import Computer
from app.bots.training import any_table
from app.domain.events import Moved
from app.domain.rules.events import Event
from app.domain.rules.moves import Move
from app.domain.rules.options import PRESETS
from app.domain.rules.reading import read_move
from app.domain.table import LEVELS, Table
from benchmarks.games import each_game, play_to_first_out, share
from tests.support.revisions import FORMAT_2, checkout


@cache
def _earlier_process() -> subprocess.Popen[str]:
    command = [sys.executable, "-P", Path(__file__).with_name("earlier_hard.py")]
    env = os.environ | {"PYTHONPATH": str(checkout(FORMAT_2))}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True)


class EarlierHard:
    def __init__(self, match: Match, number: int, seat: int) -> None:
        self._say("deal", match.preset, match.seed, number, seat)

    def watch(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Moved):
                self._say("moved", event.seat, event.move.as_dict())

    def move(self, table: Table) -> Move:
        self._say("choose")
        return read_move(json.loads(_earlier_process().stdout.readline()))

    def _say(self, *words: object) -> None:
        print(json.dumps(words), file=_earlier_process().stdin, flush=True)


def against_earlier(preset: str, seed: int, number: int) -> bool | None:
    """Each deal is played twice, once from each seat, so that the luck of the cards cancels out."""
    match = Match(("hard", "hard"), preset, PRESETS[preset], 1, seed)
    number, seat = divmod(number, 2)
    players = [Computer("hard", seat)]
    players.insert(1 - seat, EarlierHard(match, number, 1 - seat))
    table, _ = play_to_first_out(deal(match, number, list(match.players)), players)
    return table.game.order[0] == seat if table.game.order else None


def under_mixed_rules(seed: int, number: int) -> bool | None:
    names, seat = ["medium"], number % 2
    names.insert(seat, "hard")
    rules, _ = any_table(Random(f"rules:{seed}:{number}"))
    match = Match(tuple(names), "vandtia", rules, 1, seed)
    players = [Computer(name, each) for each, name in enumerate(names)]
    table, _ = play_to_first_out(deal(match, number, names), players)
    return table.game.order[0] == seat if table.game.order else None


def is_interrupted(seed: int, number: int) -> bool:
    """Play a whole game with random rules, a random number of seats and a random level in each."""
    dice = Random(f"rules:{seed}:{number}")
    rules, seats = any_table(dice)
    match = Match(tuple(dice.choices(LEVELS, k=seats)), "vandtia", rules, 1, seed)
    return not play_game(match, number).order


@click.command()
@click.argument("kind", type=click.Choice(["earlier", "mixed", "interruptions"]))
@click.option("--preset", type=click.Choice(list(PRESETS)), default="vandtia")
@click.option("--games", "-n", type=click.IntRange(1), default=1000)
@click.option("--seed", default=7001)
@click.option("--jobs", "-j", type=click.IntRange(1), default=os.cpu_count())
def main(kind: str, preset: str, games: int, seed: int, jobs: int) -> None:
    """Play the earlier `hard` of 4392154, play `medium` under random rules, or count how many
    games between random computers are interrupted."""
    if kind == "interruptions":
        interrupted = sum(each_game(partial(is_interrupted, seed), games, jobs))
        click.echo(f"Interrupted: {share(interrupted, games)}")
        return
    play: Callable[[int], bool | None] = partial(under_mixed_rules, seed)
    if kind == "earlier":
        play = partial(against_earlier, preset, seed)
    results = []
    for won in each_game(play, games, jobs):
        results.append(won)
        if len(results) % 100 == 0 or len(results) == games:
            wins, interrupted = results.count(True), results.count(None)
            click.echo(f"First out in {share(wins, len(results))}; {interrupted} interrupted")


if __name__ == "__main__":
    main()
