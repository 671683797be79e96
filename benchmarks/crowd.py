"""How many people the machine holds: more arrive in steps, until moves get slow.

Each follows their game, by a stream or by long-polls, and moves every ten seconds. Half play
`medium`, and the others play in pairs. With `inboxes`, each also long-polls their inbox, as the
browser table does. The servers are those of `palace serve`.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from random import uniform
from statistics import quantiles
from time import monotonic, process_time
from typing import Any

import orjson
import psutil

from benchmarks.rig import LIMITS, Figure, cpu, raise_file_limit
from tests.support.people import ENDINGS
from tests.support.revisions import checkout
from tests.support.servers import Stack

STEP, MOST = 500, 10_000
SECONDS_A_MOVE = 10
MEASURED_SECONDS = 20
SLOW_SECONDS = 0.25


class Connection:
    """Just enough HTTP, so that the crowd leaves most of the CPU to the servers."""

    def __init__(self, port: int, token: str = "") -> None:
        self.port, self.token = port, token
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, method: str, path: str, fields: Any = None) -> Any:
        body = b"" if fields is None else orjson.dumps(fields)
        auth = f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        head = f"{method} {path} HTTP/1.1\r\nHost: crowd\r\n{auth}Content-Length: {len(body)}"
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        writer.write(f"{head}\r\n\r\n".encode() + body)
        headers = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(headers.split(b"Content-Length:")[1].split()[0]))
        if not headers.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(reply)
        return orjson.loads(reply)

    async def poll(self, game: str) -> AsyncIterator[Any]:
        yield (view := await self.call("GET", game))
        while view["status"] not in ENDINGS:
            yield (view := await self.call("GET", f"{game}?since={view['version']}&wait=50"))

    async def poll_inbox(self) -> None:
        cursor = 0
        while True:
            inbox = await self.call("GET", f"/v1/players/me/inbox?since={cursor}&wait=50")
            cursor = inbox["cursor"]

    async def stream(self, game: str) -> AsyncIterator[Any]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"GET {game}/stream HTTP/1.1\r\nHost: crowd\r\nAuthorization: Bearer {self.token}"
        writer.write(f"{head}\r\n\r\n".encode())
        with closing(writer):
            view = {"status": "lobby"}
            while view["status"] not in ENDINGS:
                if data := (await reader.readuntil(b"\n\n")).partition(b"\ndata: ")[2]:
                    yield (view := orjson.loads(data))


class Crowd:
    def __init__(self, port: int, streams: bool, inboxes: bool) -> None:
        self._port, self._streams, self._inboxes = port, streams, inboxes
        self.move_seconds: list[float] = []
        self.tables: list[asyncio.Task[None]] = []

    async def add(self, people: int) -> None:
        for number in range(people * 3 // 4):
            self.tables.append(asyncio.create_task(self._table(people=1 + (number % 3 == 0))))
        await asyncio.sleep(SECONDS_A_MOVE + 2)

    async def _table(self, people: int) -> None:
        await asyncio.sleep(uniform(0, SECONDS_A_MOVE))
        lines = [Connection(self._port) for _ in range(people)]
        for line in lines:
            line.token = (await line.call("POST", "/v1/players", {"name": "Crowd"}))["token"]
        readers = [Connection(self._port, line.token) for line in lines if self._inboxes]
        await asyncio.gather(self._play_games(lines), *(each.poll_inbox() for each in readers))

    async def _play_games(self, lines: list[Connection]) -> None:
        watchers = [Connection(self._port, line.token) for line in lines]
        fields = {"seat_count": 2, "computers": ["medium"] * (2 - len(lines))}
        while True:
            game = await lines[0].call("POST", "/v1/games", fields)
            for line in lines[1:]:
                await line.call("POST", "/v1/games/join", {"code": game["code"]})
            pause = SECONDS_A_MOVE / len(lines)  # a pair takes turns
            path = f"/v1/games/{game['id']}"
            await asyncio.gather(
                *(self._play(*each, path, pause) for each in zip(lines, watchers, strict=True))
            )

    async def _play(self, line: Connection, watcher: Connection, path: str, pause: float) -> None:
        moving, seq = None, -1
        async with asyncio.TaskGroup() as moves:  # so that a move that fails ends its table at once
            async for view in watcher.stream(path) if self._streams else watcher.poll(path):
                if view["you"]["legal_moves"] and view["you"]["seq"] > seq:
                    seq, move = view["you"]["seq"], view["you"]["legal_moves"][0]
                    if moving:
                        await moving  # a connection carries one request at a time
                    moving = moves.create_task(self._move(line, path, move, pause))

    async def _move(self, line: Connection, path: str, move: Any, pause: float) -> None:
        """Timed from when it should have been sent, so that a lag of ours counts too."""
        due = monotonic() + pause * uniform(0.9, 1.1)
        await asyncio.sleep(due - monotonic())
        try:
            await line.call("POST", f"{path}/moves", move)
        finally:
            self.move_seconds.append(monotonic() - due)


def crowd(revision: str | None = None, *, streams: bool, inboxes: bool = False) -> Iterator[Figure]:
    """With a `revision`, that one is served, to show how fast this machine is."""
    raise_file_limit()
    with Stack(durable=True, code=revision and checkout(revision), **LIMITS) as stack:
        stack.add_api(processes=2)
        stack.start(apis=0, workers=2)
        yield from asyncio.run(_in_steps(stack, Crowd(stack.apis[0].port, streams, inboxes)))


async def _in_steps(stack: Any, people: Crowd) -> list[Figure]:
    held, figures = 0, []
    while held < MOST:
        await people.add(STEP)
        before, people.move_seconds = _cpu_by_part(stack), []
        await asyncio.sleep(MEASURED_SECONDS)
        moves, after = people.move_seconds, _cpu_by_part(stack)
        slowest = quantiles(moves, n=100)[98]
        costs = [f"{part} {(after[part] - before[part]) / len(moves) * 1000:.2f}" for part in after]
        note = f"{len(moves) / MEASURED_SECONDS:.0f} moves a second; ms of CPU each: "
        name = f"a move among {held + STEP:,} people, 99th percentile"
        figures.append(Figure(name, [slowest * 1000], "ms", note=note + ", ".join(costs)))
        if slowest > SLOW_SECONDS or any(table.done() for table in people.tables):
            break
        held += STEP
    failed = sum(table.done() for table in people.tables)
    return [*figures, Figure("people held", [held], "", note=f"then {failed} tables failed")]


def _cpu_by_part(stack: Any) -> dict[str, float]:
    return {
        "API": sum(cpu(each.pid) for each in psutil.Process(stack.apis[0].pid).children()),
        "workers": sum(cpu(each.pid) for each in stack.workers),
        "Redis": cpu(stack.redis_server.pid),
        "crowd": process_time(),
    }
