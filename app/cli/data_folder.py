"""The folder of the private Redis: who holds it, who wrote it, and its files."""

import fcntl
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep, strftime
from typing import IO
from urllib.parse import quote

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from app import logs
from app.cli.redis_install import Server
from app.errors import SetupError

_STOP_SECONDS = 10
_BLOCK = 2**20


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.files = self.path / "appendonlydir"
        self.manifest = self.files / "appendonly.aof.manifest"
        self.log = self.path / "redis.log"
        self._record = self.path / "server.json"

    @property
    def socket(self) -> Path:
        """Where its Redis last listened."""
        with suppress(OSError, ValueError, KeyError):
            return Path(json.loads(self._record.read_text())["socket"])
        return self.path / "redis.sock"

    @property
    def writer(self) -> Server | None:
        """The server that wrote the files, by our record or else by their own header."""
        if not self.files.exists():
            return None
        with suppress(OSError, ValueError, KeyError):
            make, (major, minor), program = json.loads(self._record.read_text())["server"]
            return Server(make, (major, minor), program)
        return next(filter(None, map(writer_of, self.files.glob("*.rdb"))), None)

    def note(self, server: Server, socket: Path) -> None:
        draft = self._record.with_suffix(".new")
        with suppress(OSError):  # on a full disk the old record stays
            draft.write_text(json.dumps({"server": server, "socket": str(socket)}))
            draft.replace(self._record)

    @contextmanager
    def locked(self) -> Iterator[int]:
        """Gives a file descriptor for Redis to inherit, so that the lock lasts while Redis does."""
        with ExitStack() as stack:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                ours = stack.enter_context((self.path / "lock").open("w"))
                redis_lock = stack.enter_context((self.path / "redis.lock").open("w"))
            except OSError as error:
                raise SetupError(f"Cannot keep data in {self.path}: {error.strerror}.") from None
            if not _take(ours):
                raise SetupError(
                    f"Another Palace is using {self.path}. Stop it, or choose with --data-dir."
                )
            self._outwait_orphan(redis_lock)
            yield redis_lock.fileno()

    def cut_zero_tail(self) -> None:
        """A power cut can leave zeros where the last, unacknowledged writes were to go."""
        try:
            names = re.findall(
                r"^file (\S+) seq \d+ type i\b", self.manifest.read_text(), re.MULTILINE
            )
            last = self.files / names[-1]
            sound = _length_before_zeros(last)
        except (OSError, IndexError):
            return
        if (zeros := last.stat().st_size - sound) == 0:
            return
        copy = self.path / f"damaged-{strftime('%Y%m%d-%H%M%S')}-{last.name}"
        try:
            shutil.copy(last, copy)
        except OSError as error:
            raise SetupError(
                f"{last} ends in zeros, and there is no keeping a copy ({error.strerror})."
                f" To repair it without one, run: truncate -s {sound} '{last}'"
            ) from None
        os.truncate(last, sound)
        logs.warning("data_repaired", zero_bytes_cut=zeros, copy=str(copy))

    def last_complaint(self) -> str:
        """What Redis last logged as a warning or an error."""
        with suppress(OSError), self.log.open("rb") as log:
            log.seek(max(0, self.log.stat().st_size - 4096))
            lines = re.findall(r" # (?!WARNING)(.*)", log.read().decode(errors="replace"))
            return " ".join(lines[-2:])
        return ""

    def _outwait_orphan(self, redis_lock: IO[str]) -> None:
        """A Redis whose Palace was killed may still be running."""
        give_up_at = monotonic() + _STOP_SECONDS
        while not _take(redis_lock):
            with suppress(RedisError):
                client_at(self.socket).shutdown()
            if monotonic() > give_up_at:
                pid = self.path / "redis.pid"
                raise SetupError(
                    f"A Redis from an earlier run still has {self.path}."
                    f" Stop it with: kill -9 $(cat '{pid}')"
                )
            sleep(0.1)


def url_of(socket: Path) -> str:
    return f"unix://{quote(str(socket))}"


def client_at(socket: Path, db: int = 0) -> Redis:
    retry = Retry(NoBackoff(), 0)
    return Redis(unix_socket_path=str(socket), db=db, socket_timeout=2, retry=retry, protocol=2)


def writer_of(snapshot: Path) -> Server | None:
    with snapshot.open("rb") as file:
        header = re.match(
            rb"(?:REDIS|VALKEY)\d+..(redis|valkey)-ver.(\d+)\.(\d+)", file.read(99), re.S
        )
    return Server(header[1].decode(), (int(header[2]), int(header[3]))) if header else None


def _take(lock: IO[str]) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _length_before_zeros(path: Path) -> int:
    with path.open("rb") as file:
        end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(0, end - _BLOCK))
            if kept := file.read(end - start).rstrip(b"\0"):
                return start + len(kept)
            end = start
    return 0
