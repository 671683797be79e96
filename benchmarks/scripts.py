"""Games whose moves are worked out beforehand, so that timing them takes no other request."""

from collections.abc import Callable
from typing import Any, NamedTuple

from app.domain.rules import play
from app.domain.rules.advice import advice_first
from app.domain.rules.game import deal
from app.domain.rules.moves import Move
from app.domain.rules.options import PRESETS
from app.domain.rules.sight import Sight, observe
from app.service.ids import new_secrets
from benchmarks.rig import Line


class Step(NamedTuple):
    game: str  # its path
    token: str
    opponent: str
    move: dict[str, Any]

    def make(self, line: Line) -> Any:
        return line.call("POST", f"{self.game}/moves", self.token, self.move)


def advised(sight: Sight) -> Move:
    return advice_first(sight)[0]


def open_game(line: Line, tokens: list[str], **fields: Any) -> str:
    game = line.call("POST", "/v1/games", tokens[0], {"seat_count": len(tokens), **fields})
    for token in tokens[1:]:
        line.call("POST", "/v1/games/join", token, {"code": game["code"]})
    return f"/v1/games/{game['id']}"


def scripted(
    line: Line,
    tokens: list[str],
    seed: int,
    preset: str = "vandtia",
    policy: Callable[[Sight], Move] = advised,
) -> list[Step]:
    path = open_game(line, tokens, seed=seed, preset=preset)
    game = deal(PRESETS[preset], new_secrets(PRESETS[preset], seed).deck, len(tokens))
    steps, seqs = [], [0] * len(tokens)
    while game.phase in ("setup", "playing"):
        seat = seqs.index(0) if game.turn is None else game.turn
        move = policy(observe(game, seat))
        steps.append(
            Step(path, tokens[seat], tokens[seat - 1], move.as_dict() | {"seq": seqs[seat]})
        )
        game, _ = play.apply(game, seat, move)
        seqs[seat] += 1
    return steps


def two_seat_moves(line: Line, count: int) -> list[Step]:
    """Whole games by the plain advice, until there are this many moves. The same every time."""
    tokens = [line.sign_up(), line.sign_up()]
    steps: list[Step] = []
    while len(steps) < count:
        steps += scripted(line, tokens, seed=len(steps))[:200]
    return steps
