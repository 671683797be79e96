"""The figures of a match."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Any

from app.arena.match import Match, Outcome

_Z_95 = 1.959964


@dataclass
class _Tally:
    wins: int = 0
    losses: int = 0
    decisions: int = 0
    seconds: float = 0
    slowest: float = 0


def report(match: Match, outcomes: Iterable[Outcome]) -> dict[str, Any]:
    """Rates are shares of all games, so an interrupted game is a game that nobody won."""
    tallies = [_Tally() for _ in match.players]
    interrupted = moves = 0
    for outcome in outcomes:
        moves += outcome.moves
        if outcome.order:
            tallies[outcome.order[0]].wins += 1
            tallies[outcome.order[-1]].losses += 1
        else:
            interrupted += 1
        for tally, times in zip(tallies, outcome.thinking, strict=True):
            tally.decisions += len(times)
            tally.seconds += sum(times)
            tally.slowest = max([tally.slowest, *times])
    return {
        "preset": match.preset,
        "rules": match.rules._asdict(),
        "seed": match.seed,
        "games": match.games,
        "interrupted": interrupted,
        "mean_moves": moves / match.games,
        "players": [
            {
                "player": name,
                "wins": tally.wins,
                "win_rate": tally.wins / match.games,
                "interval": wilson_interval(tally.wins, match.games),
                "losses": tally.losses,
                "decisions": tally.decisions,
                "mean_cpu_ms": 1000 * tally.seconds / max(tally.decisions, 1),
                "max_cpu_ms": 1000 * tally.slowest,
            }
            for name, tally in zip(match.players, tallies, strict=True)
        ],
    }


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Wilson's stays sound for few games and lopsided results."""
    middle = wins + _Z_95**2 / 2
    reach = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max((middle - reach) / scale, 0), min((middle + reach) / scale, 1)
