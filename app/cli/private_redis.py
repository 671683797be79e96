"""A Redis of our own: no network port, and every write on disk before it is acknowledged."""

import os
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import sleep

from redis import RedisError

from app import logs
from app.cli.data_folder import DataFolder, client_at, url_of
from app.cli.redis_install import Server, redis_server, tool_beside
from app.cli.supervisor import Child, stop
from app.errors import SetupError
from app.settings import Settings

_LONGEST_SOCKET_PATH = 100
DURABLE = {"appendonly": "yes", "appendfsync": "always"}


class PrivateRedis:
    def __init__(self, folder: DataFolder, child: Child, socket: Path) -> None:
        self._folder, self._child, self.socket = folder, child, socket

    def revive(self) -> None:
        if not self._child.running:
            logs.repeating("redis_stopped", self._folder.last_complaint() or "It gave no cause.")
            self.socket.parent.mkdir(mode=0o700, exist_ok=True)
            self._child.revive()
        elif not self.socket.exists() and self._child.age > 5:  # a temporary folder was cleaned
            stop([self._child])


@contextmanager
def private_redis(data_dir: Path, memory_mb: int) -> Iterator[PrivateRedis]:
    """It has loaded its data when the block begins. The folder is ours alone until it ends."""
    folder = DataFolder(data_dir)
    with folder.locked() as lock:
        server = redis_server(folder.writer)
        folder.cut_zero_tail()
        limit = memory_mb * 2**20 or _memory_of_machine() // 4
        with running(server, folder, lock, {**DURABLE, "maxmemory": limit}) as redis:
            folder.note(server, redis.socket)
            yield redis


@contextmanager
def running(
    server: Server, folder: DataFolder, lock: int, options: dict[str, object]
) -> Iterator[PrivateRedis]:
    with ExitStack() as stack:
        socket = folder.path / "redis.sock"
        if len(bytes(socket)) > _LONGEST_SOCKET_PATH:
            short = stack.enter_context(tempfile.TemporaryDirectory(prefix="palace-", dir="/tmp"))
            socket = Path(short) / "redis.sock"
        place = {"dir": folder.path, "logfile": folder.log, "pidfile": folder.path / "redis.pid"}
        options = {"port": 0, "unixsocket": socket, "unixsocketperm": 700, "save": ""} | options
        words = [w for name, value in (place | options).items() for w in (f"--{name}", str(value))]
        child = Child("redis", [server.program, *words], os.environ, inherits=[lock])
        stack.callback(stop, [child])
        while not _answers(socket):
            if not child.running:
                raise SetupError(_why_not_started(server, folder))
            sleep(0.05)
        yield PrivateRedis(folder, child, socket)


def with_redis_of(settings: Settings, data_dir: Path) -> Settings:
    """For an operator's command: PALACE_REDIS_URL, else the running private Redis."""
    if not settings.redis_url:
        folder = DataFolder(data_dir)
        if not _answers(folder.socket):
            raise SetupError(
                f"No Palace is running on {folder.path}. Start `palace serve`, name its folder"
                " with --data-dir, or set PALACE_REDIS_URL."
            )
        settings.redis_url = url_of(folder.socket)
    return settings


def _answers(socket: Path) -> bool:
    with suppress(RedisError), client_at(socket) as client:
        return bool(client.ping())
    return False


def _why_not_started(server: Server, folder: DataFolder) -> str:
    cause = folder.last_complaint()
    if "append only file" in cause.lower() or "AOF" in cause:
        checker = tool_beside(server, "check-aof") or "redis-check-aof"
        copy = shlex.join(["cp", "-a", str(folder.files), f"{folder.files}.damaged"])
        repair = shlex.join([checker, "--fix", str(folder.manifest)])
        return (
            "Redis cannot read its append-only file. Restore a backup, or keep a copy and drop"
            f" all after the damage: {copy} && {repair}"
        )
    return f"Redis did not start: {cause or f'see {folder.log}.'}"


def _memory_of_machine() -> int:
    """In bytes, or the container's limit if that is lower."""
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            memory = min(memory, int(Path("/sys/fs/cgroup", name).read_text()))
    return memory
