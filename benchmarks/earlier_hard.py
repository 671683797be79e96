"""Runs on the code of 4392154, and plays its `hard` in a copy of the game: see `strength.py`."""

import json
import sys

from app.arena.match import Match, deal
from app.arena.players import Computer
from app.domain import turns
from app.domain.rules.options import PRESETS
from app.domain.rules.reading import read_move

for line in sys.stdin:
    match json.loads(line):
        case ["deal", preset, seed, number, seat]:
            names = ["hard", "hard"]
            table, events = deal(Match(names, preset, PRESETS[preset], 1, seed), number, names)
            player = Computer("hard", seat)
            player.watch(events)
        case ["moved", seat, move]:
            table, events = turns.make_move(table, seat, read_move(move), "computer", now=0)
            player.watch(events)
        case ["choose"]:
            print(json.dumps(player.move(table).as_dict()), flush=True)
