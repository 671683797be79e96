"""Finding a Redis server, or getting one from conda-forge, apt or Homebrew."""

import fcntl
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.cli.checks import MIN_REDIS
from app.errors import SetupError

_BY_HAND = {"darwin": "brew install redis", "linux": "sudo apt-get install redis-server"}
_LAST_COMMON_VERSION = (7, 2)  # after it, the files of Redis and of Valkey differ


class Server(NamedTuple):
    make: str  # "redis" or "valkey"
    version: tuple[int, int]
    program: str = ""

    def reads_files_of(self, writer: "Server") -> bool:
        same_family = self.make == writer.make or writer.version <= _LAST_COMMON_VERSION
        return same_family and self.version >= writer.version

    def __str__(self) -> str:
        return f"{self.make.title()} {self.version[0]}.{self.version[1]}"


_OLDEST = Server("redis", (MIN_REDIS, 0))


def redis_program(*, system_wide: bool = False) -> str:
    return redis_server(system_wide=system_wide).program


def redis_server(writer: Server | None = None, *, system_wide: bool = False) -> Server:
    """One that can read what `writer` wrote. Only with `system_wide` may apt or Homebrew get it."""
    if found := _installed(writer):
        return found
    _own_prefix().parent.mkdir(parents=True, exist_ok=True)
    with (_own_prefix().parent / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another process may be installing it right now
        for commands in _ways_to_install(writer or _OLDEST, system_wide):
            if not _installed(writer):
                _try(commands)
    if found := _installed(writer):
        return found
    if writer:
        raise SetupError(
            f"These games were stored by {writer}, and no server here can read them. Put"
            f" {writer} or later on your PATH."
        )
    command = _BY_HAND.get(sys.platform, _BY_HAND["linux"])
    raise SetupError(f"Palace needs Redis {MIN_REDIS} or later and has none. Run: {command}")


def installed_servers(first: str = "") -> Iterator[Server]:
    for program in dict.fromkeys(filter(None, [first, *_programs("server")])):
        with suppress(OSError):
            said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
            if version := re.search(r"v=(\d+)\.(\d+)", said):
                make = "valkey" if "valkey" in said.lower() else "redis"
                yield Server(make, (int(version[1]), int(version[2])), program)


def tool_beside(server: Server | None, tool: str) -> str | None:
    """`cli` or `check-aof`: the server's own if it has one, else any."""
    folders = [str(Path(server.program).parent)] if server else []
    return next(_programs(tool, folders), None)


def _programs(kind: str, first_folders: list[str] | None = None) -> Iterator[str]:
    for folder in (*(first_folders or ()), *os.get_exec_path(), str(_own_prefix() / "bin")):
        for make in ("redis", "valkey"):
            if program := shutil.which(f"{make}-{kind}", path=folder):
                yield program


def _own_prefix() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache) / "palace" / "redis"


def _installed(writer: Server | None) -> Server | None:
    """The writer's own version goes first, since a newer one would change the files for good."""
    servers = installed_servers(writer.program if writer else "")
    able = (each for each in servers if each.reads_files_of(writer or _OLDEST))
    if writer is None:
        return next(able, None)
    return min(able, key=lambda each: each[:2] != writer[:2], default=None)


def _ways_to_install(oldest: Server, system_wide: bool) -> Iterator[list[list[str]]]:
    for conda in filter(shutil.which, ("micromamba", "mamba", "conda")):
        only_conda_forge = ["--override-channels", "-c", "conda-forge"]
        package = f"{oldest.make}-server>={oldest.version[0]}.{oldest.version[1]}"
        action = "install" if (_own_prefix() / "conda-meta").exists() else "create"
        yield [[conda, action, "-y", "-q", "-p", str(_own_prefix()), *only_conda_forge, package]]
    if system_wide and shutil.which("apt-get"):
        sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
        yield [[*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", "redis-server"]]
    if system_wide and shutil.which("brew"):
        yield [["brew", "install", "redis"]]


def _try(commands: list[list[str]]) -> None:
    for command in commands:
        if not shutil.which(command[0]):
            return
        print(f"Getting a Redis server: {shlex.join(command)}", file=sys.stderr, flush=True)
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            print("That failed:", *done.stderr.strip().splitlines()[-1:], file=sys.stderr)
