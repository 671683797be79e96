"""Seeded games between computers, for the measurements that the arena cannot make."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Protocol, TypeVar

from app.arena.report import wilson_interval
from app.bots import levels
from app.domain import turns
from app.domain.rules.events import Event
from app.domain.rules.moves import Move
from app.domain.table import Change, Table

T = TypeVar("T")


class Player(Protocol):
    def watch(self, events: Sequence[Event]) -> None: ...
    def move(self, table: Table) -> Move: ...


def play_to_first_out(dealt: Change, players: Sequence[Player]) -> tuple[Table, list[Event]]:
    table, events = dealt
    history = list(events)
    while not table.has_ended and not table.game.order:
        for player in players:
            player.watch(events)
        seat = table.to_act[0]
        table, events = turns.make_move(table, seat, players[seat].move(table), "computer", now=0)
        history += events
    return table, history


def each_game(play: Callable[[int], T], games: int, jobs: int) -> Iterator[T]:
    levels.warm_up()
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(play, range(games))


def share(count: int, total: int) -> str:
    low, high = wilson_interval(count, total)
    return f"{count / total:.1%} of {total:,} ({100 * low:.1f} to {100 * high:.1f})"
