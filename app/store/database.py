"""Round trips to Redis. Whatever goes wrong with one comes out as `Unavailable`."""

from hashlib import sha1
from importlib.resources import files
from queue import Empty, LifoQueue
from select import POLLIN
from typing import Any

from gevent.monkey import get_original
from hiredis import pack_command
from redis import RedisError
from redis.exceptions import NoScriptError, OutOfMemoryError

from app.domain.refusal import Refusal
from app.settings import Settings
from app.store import keys
from app.store.connection import open_pool

Word = str | bytes | int | float
Command = tuple[Word, ...]

_CONNECTIONS = 64
_poll = get_original("select", "poll")  # it is never asked to wait, and gevent's is slow


class Unavailable(Refusal):
    """If the request was a write, it may or may not have been made."""

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable", f"{cause} Send the request again.", retry_after=1)


class Script:
    """A file in `lua/`, after the functions that all of them share."""

    def __init__(self, name: str) -> None:
        folder = files("app.store") / "lua"
        # The first line makes a full Redis refuse the script whole, not half-way through.
        parts = [(folder / f"{part}.lua").read_text() for part in ("shared", name)]
        self.source = "\n".join(["#!lua", *parts])
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class Database:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.pool = open_pool(settings, text=True)
        # Borrowing from redis-py's pool costs a sixth of a move's CPU, so we keep our own.
        self._idle: LifoQueue[Any] = LifoQueue()
        for _ in range(_CONNECTIONS):
            self._idle.put(None)  # a place with no connection yet

    def ask(self, *commands: Command) -> list[Any]:
        """The raw replies to several commands, in one round trip."""
        try:
            return self._exchange(commands) if commands else []
        except (RedisError, OSError) as error:
            raise unavailable(error) from error

    def one(self, *command: Word) -> Any:
        return self.ask(command)[0]

    def run(self, script: Script, *arguments: Word, replicated: bool = False) -> Any:
        """With `replicated`, returns only when enough replicas have all writes up to this one."""
        commands: list[Command] = [("EVALSHA", script.sha, 0, *arguments)]
        replicas = self.settings.redis_wait_replicas if replicated else 0
        if replicas:
            # WAIT covers this connection's writes, and the script may turn out to make none.
            patience = max(1, self.settings.redis_timeout_ms // 2)
            commands += [("SET", keys.FENCE, 1), ("WAIT", replicas, patience)]
        try:
            try:
                replies = self._exchange(tuple(commands))
            except NoScriptError:
                commands[0] = ("EVAL", script.source, 0, *arguments)
                replies = self._exchange(tuple(commands))
        except (RedisError, OSError) as error:
            raise unavailable(error) from error
        if replicas and replies[-1] < replicas:
            raise Unavailable("Too few Redis replicas confirmed the change.")
        return replies[0]

    def connect(self) -> Any:
        """A new connection, for the caller to keep."""
        connection = self.pool.connection_class(**self.pool.connection_kwargs)
        connection.connect()
        return connection

    def _exchange(self, commands: tuple[Command, ...]) -> list[Any]:
        try:
            connection = self._idle.get(timeout=self.settings.redis_timeout_ms / 1000)
        except Empty:
            raise Unavailable("Redis is not answering in time.") from None
        try:
            if connection is None or _was_closed(connection):
                connection = self.connect()
            packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]
            connection.send_packed_command([packed], check_health=False)
            return [connection.read_response() for _ in commands]
        except BaseException:
            if connection is not None:
                connection.disconnect()  # replies may be left unread
            connection = None
            raise
        finally:
            self._idle.put(connection)


def _was_closed(connection: Any) -> bool:
    """An idle connection has nothing to read, unless Redis has hung up."""
    poller = _poll()
    poller.register(connection._sock, POLLIN)
    if closed := bool(poller.poll(0)):
        connection.disconnect()
    return closed


def unavailable(error: Exception) -> Unavailable:
    if isinstance(error, OutOfMemoryError):
        return Unavailable("Redis is full.")
    return Unavailable("Redis is not available just now.")
