"""This checkout beside a git revision, each with servers of its own, taking turns."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.moves import make_all, poll
from benchmarks.rig import ROUNDS, Figure, Line, cpu, ratio, service, serving_pid
from benchmarks.scripts import two_seat_moves
from tests.support.revisions import checkout


def api_cpu(revision: str) -> Iterator[Figure]:
    with service() as ours, service(code=checkout(revision)) as theirs:
        sides = [(serving_pid(each.apis[0]), Line(each.apis[0].port)) for each in (ours, theirs)]
        for _, line in sides:
            make_all(line, two_seat_moves(line, 100), [])
        moves, polls = [], []
        for _ in range(ROUNDS):
            moving, polling = [], []
            for pid, line in sides:
                steps = two_seat_moves(line, 800)[:800]
                batches = [steps[at : at + 50] for at in range(0, 800, 50)]
                moving.append((pid, [partial(make_all, line, each, []) for each in batches]))
                polling.append((pid, [partial(poll, line, steps[0], [])] * 10))
            moves.append(_in_turns(moving, count=800))
            polls.append(_in_turns(polling, count=1000))
    yield ratio(f"API CPU for a move, against {revision}", moves, 1.25)
    yield ratio(f"API CPU for a poll that gets 304, against {revision}", polls, 1.3)


def _in_turns(sides: list[tuple[int, list[Any]]], count: int) -> tuple[float, float]:
    """Each side's CPU for one of the `count` things that its batches do."""
    spent = [0.0, 0.0]
    for batches in zip(*(batches for _, batches in sides), strict=True):
        for side, ((pid, _), batch) in enumerate(zip(sides, batches, strict=True)):
            before = cpu(pid)
            batch()
            spent[side] += cpu(pid) - before
    return spent[0] / count, spent[1] / count
