"""How often `hard` is first out in the two kinds of match that `palace arena` cannot set up."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from random import Random

import click

from app.arena.match import Match, deal
from app.arena.players import Computer
from app.bots.training import any_rules
from app.domain.events import Moved
from app.domain.rules.events import Event
from app.domain.rules.moves import Move
from app.domain.rules.options import PRESETS
from app.domain.rules.reading import read_move
from app.domain.table import Table
from benchmarks.games import each_game, play_to_first_out, share
from tests.support.revisions import FORMAT_1, checkout


@cache
def _earlier_process() -> subprocess.Popen[str]:
    command = [sys.executable, "-P", Path(__file__).with_name("earlier_hard.py")]
    env = os.environ | {"PYTHONPATH": str(checkout(FORMAT_1))}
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
    match, seat = Match(("hard", "hard"), preset, PRESETS[preset], 1, seed), number % 2
    players = [Computer("hard", seat)]
    players.insert(1 - seat, EarlierHard(match, number, 1 - seat))
    table, _ = play_to_first_out(deal(match, number, list(match.players)), players)
    return table.game.order[0] == seat if table.game.order else None


def under_mixed_rules(seed: int, number: int) -> bool | None:
    names, seat = ["medium"], number % 2
    names.insert(seat, "hard")
    match = Match(tuple(names), "vandtia", any_rules(Random(f"rules:{seed}:{number}")), 1, seed)
    players = [Computer(name, each) for each, name in enumerate(names)]
    table, _ = play_to_first_out(deal(match, number, names), players)
    return table.game.order[0] == seat if table.game.order else None


@click.command()
@click.argument("against", type=click.Choice(["earlier", "mixed"]))
@click.option("--preset", type=click.Choice(list(PRESETS)), default="vandtia")
@click.option("--games", "-n", type=click.IntRange(1), default=1000)
@click.option("--seed", default=7001)
@click.option("--jobs", "-j", type=click.IntRange(1), default=os.cpu_count())
def main(against: str, preset: str, games: int, seed: int, jobs: int) -> None:
    """Play the earlier `hard` of dc9ca4a, or `medium` under mixed house rules."""
    play: Callable[[int], bool | None] = partial(under_mixed_rules, seed)
    if against == "earlier":
        play = partial(against_earlier, preset, seed)
    results = []
    for won in each_game(play, games, jobs):
        results.append(won)
        if len(results) % 100 == 0 or len(results) == games:
            wins, interrupted = results.count(True), results.count(None)
            click.echo(f"First out in {share(wins, len(results))}; {interrupted} interrupted")


if __name__ == "__main__":
    main()
