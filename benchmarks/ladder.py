"""Whether the ladder tells the truth: bots of known strength, each alone on a server.

`python -m benchmarks.ladder MODULE:FUNCTION=SHARE …`, where SHARE is what the bot wins against
`medium` in the arena.
"""

import random
import sys
from importlib import import_module
from math import log10

from app.domain.scoring import COMPUTER_RATINGS
from palace_client import Client, Move, View, run_ladder
from tests.support.servers import Stack, eventually

GAMES = 200


def at_random(view: View) -> Move:
    return random.choice(view["you"]["legal_moves"])


def first_move(view: View) -> Move:
    return view["you"]["legal_moves"][0]


def climb(url: str, name: str) -> int:
    module, _, function = name.partition(":")
    with Client(url) as client:
        client.sign_up("Climber", bot=True)
        choose = getattr(import_module(module), function)
        run_ladder(client, choose, games=GAMES, computer_after_seconds=0)
        eventually(lambda: len(list(client.results())) == GAMES)
        return client.me()["rating"]


if __name__ == "__main__":
    with Stack() as stack:
        stack.start()
        for name, share in (each.split("=") for each in sys.argv[1:]):
            odds = float(share) / (1 - float(share))
            expected = COMPUTER_RATINGS["medium"] + 400 * log10(odds)
            print(f"{name}: {climb(stack.url, name)}; the arena says {expected:.0f}", flush=True)
