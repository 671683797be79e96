"""Statistics for a match or a league: win rates, confidence intervals and CPU time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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
    """The statistics of one match. An interrupted game counts as a game that nobody won."""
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
                "games": match.games,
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


def league_table(pairings: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Combine the reports of a league's matches into totals for each player, best first."""
    rows: defaultdict[str, list[tuple[dict[str, Any], int]]] = defaultdict(list)
    for pairing in pairings:
        for row in pairing["players"]:
            rows[row["player"]].append((row, pairing["games"]))
    players = [_total(name, own) for name, own in rows.items()]
    games = sum(each["games"] for each in pairings)
    return pairings[0] | {
        "games": games,
        "interrupted": sum(each["interrupted"] for each in pairings),
        "mean_moves": sum(each["mean_moves"] * each["games"] for each in pairings) / games,
        "players": sorted(players, key=lambda row: -row["win_rate"]),
        "pairings": list(pairings),
    }


def _total(name: str, rows: list[tuple[dict[str, Any], int]]) -> dict[str, Any]:
    wins, losses, decisions = (
        sum(row[key] for row, _ in rows) for key in ("wins", "losses", "decisions")
    )
    games = sum(count for _, count in rows)
    cpu_ms = sum(row["mean_cpu_ms"] * row["decisions"] for row, _ in rows)
    return {
        "player": name,
        "games": games,
        "wins": wins,
        "win_rate": wins / games,
        "interval": wilson_interval(wins, games),
        "losses": losses,
        "decisions": decisions,
        "mean_cpu_ms": cpu_ms / max(decisions, 1),
        "max_cpu_ms": max(row["max_cpu_ms"] for row, _ in rows),
    }


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate, which holds up for few games and extreme rates."""
    middle = wins + _Z_95**2 / 2
    reach = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max((middle - reach) / scale, 0), min((middle + reach) / scale, 1)
