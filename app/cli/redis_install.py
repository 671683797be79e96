"""Finding a Redis server, or getting one from conda-forge, apt or Homebrew."""

import fcntl
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from app.cli.checks import MIN_REDIS
from app.errors import SetupError

_BY_HAND = {"darwin": "brew install redis", "linux": "sudo apt-get install redis-server"}


def redis_program() -> str:
    if found := _installed():
        return found
    _own_prefix().parent.mkdir(parents=True, exist_ok=True)
    with (_own_prefix().parent / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another process may be installing it right now
        for commands in _ways_to_install():
            if not _installed():
                _try(commands)
    if found := _installed():
        return found
    command = _BY_HAND.get(sys.platform, _BY_HAND["linux"])
    raise SetupError(
        f"Palace needs Redis {MIN_REDIS} or later and could not get it. Run: {command}"
    )


def _own_prefix() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache) / "palace" / "redis"


def _installed() -> str | None:
    for name in ("redis-server", "valkey-server", str(_own_prefix() / "bin" / "redis-server")):
        if program := shutil.which(name):
            said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
            if (version := re.search(r"v=(\d+)", said)) and int(version[1]) >= MIN_REDIS:
                return program
    return None


def _ways_to_install() -> Iterator[list[list[str]]]:
    for conda in filter(shutil.which, ("micromamba", "mamba", "conda")):
        only_conda_forge = ["--override-channels", "-c", "conda-forge"]
        package = f"redis-server>={MIN_REDIS}"
        yield [[conda, "create", "-y", "-q", "-p", str(_own_prefix()), *only_conda_forge, package]]
    if shutil.which("apt-get"):
        sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
        yield [[*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", "redis-server"]]
    if shutil.which("brew"):
        yield [["brew", "install", "redis"]]


def _try(commands: list[list[str]]) -> None:
    for command in commands:
        if not shutil.which(command[0]):
            return
        print(f"Getting a Redis server: {shlex.join(command)}", file=sys.stderr, flush=True)
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            print("That failed:", *done.stderr.strip().splitlines()[-1:], file=sys.stderr)
