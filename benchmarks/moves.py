"""The CPU of moves and polls."""

import signal
import sys
from collections.abc import Iterator
from functools import partial
from statistics import mean
from typing import Any

from redis import Redis
from rq import Queue

from app.domain.rules.legal import legal_moves
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight
from benchmarks.rig import (
    ROUNDS,
    Batch,
    Figure,
    Floor,
    Line,
    cpu,
    cpu_for,
    ratio,
    service,
    serving_pid,
)
from benchmarks.scripts import Step, open_game, scripted, two_seat_moves
from tests.support.people import NO_SETUP, together
from tests.support.servers import eventually

# The baseline is RQ as it comes, at its cheapest: no fork, no log and no stored result.
_STOCK = ("--worker-class", "rq.SimpleWorker", "--quiet", "empty")
_TURNS = "palace:lane:fast:open"


def make_all(line: Line, steps: list[Step], sizes: list[int]) -> int:
    for step in steps:
        step.make(line)
        sizes.append(line.size)
    return len(steps)


def moves_and_polls() -> Iterator[Figure]:
    with service() as stack:
        port, floor = stack.apis[0].port, Floor(stack)
        line = Line(port)
        make_all(line, two_seat_moves(line, 100), [])
        moves, duels, polls, trips, redis_ms = [], [], [], [], []
        for _ in range(ROUNDS):
            steps = two_seat_moves(line, 800)
            reads, redis_cpu = _reads(stack), cpu(stack.redis_server.pid)
            moves.append(floor.against("POST", _in_batches(line, steps)))
            redis_ms.append((cpu(stack.redis_server.pid) - redis_cpu) / len(steps) * 1000)
            trips.append(round((_reads(stack) - reads) / len(steps), 1))

            bots = [(Line(port), line.sign_up()) for _ in range(2)]
            games = [open_game(line, [token for _, token in bots], seed=seed) for seed in range(8)]
            duels.append(floor.against("POST", [partial(duel, game, bots) for game in games]))

            polls.append(floor.against("GET", [partial(poll, line, steps[0])] * 10))
    yield ratio("API CPU for a move", moves, 3.5 * 1.25)
    yield ratio("API CPU for a move between two waiting bots", duels, 5 * 1.25)
    yield ratio("API CPU for a poll that gets 304", polls, 2 * 1.3)
    yield Figure("Redis round trips for a move", trips, "", 2)
    yield Figure("Redis CPU for a move", redis_ms, "ms")


def computer_turns() -> Iterator[Figure]:
    """The worker is paused while turns pile up, so that it is timed on a full queue."""
    with service() as stack:
        floor, line = Floor(stack), Line(stack.apis[0].port)
        worker = stack.add_worker()
        stock = stack.run(sys.executable, "-m", "rq.cli", "worker", "-u", stack.redis_url, *_STOCK)
        stack.wait_until_ready()
        redis = Redis.from_url(stack.redis_url)
        empty_queue = Queue("empty", redis)
        token = line.sign_up()
        games = [
            open_game(line, [token], seed=seed, computers=["medium"], seat_count=2, rules=NO_SETUP)
            for seed in range(200)
        ]

        def drain(process: Any, jobs: int, *key_names: str) -> int:
            process.signal(signal.SIGCONT)
            eventually(lambda: not redis.exists(*key_names))
            return jobs

        handovers, turns, redis_ms = [], [], []
        for _ in range(ROUNDS):
            views = [line.call("GET", f"{game}?wait=20", token) for game in games]
            steps = [
                Step(game, token, "", view["you"]["legal_moves"][0])
                for game, view in zip(games, views, strict=True)
            ]
            worker.signal(signal.SIGSTOP)
            handovers.append(floor.against("POST", _in_batches(line, steps)))
            jobs, redis_cpu = redis.zcard(_TURNS), cpu(stack.redis_server.pid)
            turn = cpu_for(worker.pid, partial(drain, worker, jobs, "palace:tasks"))
            redis_ms.append((cpu(stack.redis_server.pid) - redis_cpu) / jobs * 1000)
            stock.signal(signal.SIGSTOP)
            for _ in range(jobs):
                empty_queue.enqueue("os.getpid", result_ttl=0)
            turns.append((turn, cpu_for(stock.pid, partial(drain, stock, jobs, empty_queue.key))))
    yield ratio("API CPU for a move against a computer", handovers, 3.5 * 1.25)
    yield ratio("worker CPU for a medium turn", turns, 1.5)
    yield Figure("Redis CPU for a medium turn", redis_ms, "ms")


def long_games() -> Iterator[Figure]:
    with service() as stack:
        pid, line = serving_pid(stack.apis[0]), Line(stack.apis[0].port)
        tokens = [line.sign_up() for _ in range(3)]
        pairs = []
        for seed in range(ROUNDS):
            old = scripted(line, tokens, seed, "classic", _go_round)
            young = scripted(line, tokens, seed, "classic", _go_round)
            make_all(line, old[:1380] + young[:10], [])
            costs = [
                (cpu_for(pid, partial(make_all, line, [late], [])),
                 cpu_for(pid, partial(make_all, line, [early], [])))
                for late, early in zip(old[1380:1440], young[10:70], strict=True)
            ]  # fmt: skip
            pairs.append((mean(late for late, _ in costs), mean(early for _, early in costs)))
    yield ratio("API CPU for moves near 1,400, against those from 10", pairs, 1.2)


def _go_round(sight: Sight) -> Move:
    """Three seats that lead one card and pick it up, in turn, never finish."""
    moves = legal_moves(sight)
    singles = [move for move in moves if len(move.cards) == 1 and move.cards[0][0] != "T"]
    return moves[-1] if sight.pile else (singles or moves)[0]


def _reads(stack: Any) -> int:
    return int(stack.redis.info("stats")["total_reads_processed"])


def _in_batches(line: Line, steps: list[Step]) -> list[Batch]:
    return [partial(make_all, line, steps[at : at + 50]) for at in range(0, len(steps), 50)]


def poll(line: Line, step: Step, sizes: list[int]) -> None:
    line.call("GET", step.game, step.token)
    for _ in range(100):
        line.call("GET", step.game, step.token, If_None_Match=line.etag)
        assert line.status == 304
        sizes.append(line.size)


def duel(game: str, bots: list[tuple[Line, str]], sizes: list[int]) -> None:
    def play(line: Line, token: str) -> None:
        view = line.call("GET", f"{game}?wait=20", token)
        while moves := view["you"]["legal_moves"]:
            view = line.call("POST", f"{game}/moves?wait=20", token, moves[0])
            sizes.append(line.size)

    together(*(partial(play, *bot) for bot in bots))
