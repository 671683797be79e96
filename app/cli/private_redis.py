"""A Redis of our own: no network port, and every write on disk before it is acknowledged."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from app.cli.redis_install import redis_program
from app.errors import SetupError

_LONGEST_SOCKET_PATH = 100


@contextmanager
def private_redis(data_dir: Path, memory_mb: int) -> Iterator[tuple[list[str], str]]:
    """The command that runs it, and its URL. The folder is ours alone until the block ends."""
    folder = data_dir.expanduser().resolve()
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((folder / "lock").open("w"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SetupError(f"Another Palace is using {folder}. Choose with --data-dir.") from None
        except OSError as error:
            raise SetupError(f"Cannot keep data in {folder}: {error.strerror}.") from None
        socket = folder / "redis.sock"
        if len(bytes(socket)) > _LONGEST_SOCKET_PATH:
            short = stack.enter_context(tempfile.TemporaryDirectory(prefix="palace-", dir="/tmp"))
            socket = Path(short) / "redis.sock"
        options = {
            "port": 0,
            "unixsocket": socket,
            "unixsocketperm": 700,
            "dir": folder,
            "logfile": folder / "redis.log",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory": memory_mb * 2**20 or _memory_of_machine() // 4,
        }
        words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        yield [redis_program(), *words], f"unix://{quote(str(socket))}"


def _memory_of_machine() -> int:
    """In bytes, or the container's limit if that is lower."""
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            memory = min(memory, int(Path("/sys/fs/cgroup", name).read_text()))
    return memory
