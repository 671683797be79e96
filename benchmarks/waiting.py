"""How soon a waiting request is answered, and what parked requests cost."""

import resource
import socket
from collections.abc import Iterator
from statistics import median, quantiles
from time import perf_counter, sleep
from typing import Any

import psutil

from benchmarks.rig import ROUNDS, Figure, Line, ratio, service, serving_pid
from benchmarks.scripts import Step, open_game, two_seat_moves
from tests.support.people import parked_on

PARKED = 5000


def waking() -> Iterator[Figure]:
    with service() as stack:
        mover, waiter = Line(stack.apis[0].port), Line(stack.apis[0].port)
        pairs = []
        for _ in range(ROUNDS):
            woken, alone = [], []
            # Two copies of the same games, one watched and one not.
            for watched, other in zip(*(two_seat_moves(mover, 200) for _ in "ab"), strict=True):
                since = waiter.call("GET", watched.game, watched.opponent)["version"]
                waiter.send("GET", f"{watched.game}?since={since}&wait=20", watched.opponent)
                sleep(0.003)
                began = perf_counter()
                mover.send("POST", f"{watched.game}/moves", watched.token, watched.move)
                waiter.receive()
                woken.append(perf_counter() - began)
                mover.receive()
                sleep(0.003)
                alone.append(_timed(mover, other))
            pairs.append((median(woken), median(alone)))
    yield ratio("from a move to the waiting opponent's reply, median", pairs, 2)


def parking() -> Iterator[Figure]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * PARKED), most_files))
    with service(apis=2) as stack:
        crowded, empty = (Line(api.port) for api in stack.apis)
        process = psutil.Process(serving_pid(stack.apis[0]))
        tokens = [empty.sign_up(), empty.sign_up()]
        games = [open_game(empty, tokens, turn_seconds=None) for _ in range(PARKED)]
        rounds = [[two_seat_moves(empty, 300) for _ in "ab"] for _ in range(ROUNDS)]
        crowded.call("GET", f"{games[0]}?wait=0.3&until=change", tokens[0])

        memory = process.memory_info().rss
        lines = _park(stack, games, tokens[0])
        memory = process.memory_info().rss - memory
        pairs = []
        for here, there in rounds:
            times = [
                (_timed(crowded, a), _timed(empty, b)) for a, b in zip(here, there, strict=True)
            ]
            with_parked, without = (quantiles(each, n=100)[98] for each in zip(*times, strict=True))
            pairs.append((with_parked, without))
        parked_on(stack, PARKED)  # none ran out while the moves were timed

        began = perf_counter()
        lines.pop().close()
        parked_on(stack, PARKED - 1)
        one = perf_counter() - began
        began = perf_counter()
        for line in lines:
            line.close()
        parked_on(stack, 0)
        everyone = perf_counter() - began
    yield ratio(f"move latency with {PARKED:,} parked, 99th percentile", pairs, 1.5)
    yield Figure("memory for a parked request", [memory / PARKED / 1000], "KB", 40)
    yield Figure("time to free one after a hang-up", [one], "s", 1)
    yield Figure(f"time to free all {PARKED:,} at once", [everyone], "s")


def _timed(line: Line, step: Step) -> float:
    began = perf_counter()
    step.make(line)
    return perf_counter() - began


def _park(stack: Any, games: list[str], token: str) -> list[socket.socket]:
    lines = []
    for game in games:
        lines.append(socket.create_connection(("127.0.0.1", stack.apis[0].port)))
        head = f"GET {game}?wait=55&until=change HTTP/1.1\r\nHost: bench"
        lines[-1].sendall(f"{head}\r\nAuthorization: Bearer {token}\r\n\r\n".encode())
        if len(lines) % 500 == 0:
            parked_on(stack, len(lines))
    return lines
