"""Round trips to Redis. Whatever goes wrong with one comes out as `Unavailable`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, LifoQueue
from time import monotonic
from typing import Any

import orjson
from hiredis import pack_command
from redis import RedisError
from redis.exceptions import (
    AuthenticationError,
    NoPermissionError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
)
from redis.exceptions import ConnectionError as RedisConnectionError

from app.settings import Settings
from app.store.errors import Outage, Unavailable
from app.store.redis import keys
from app.store.redis.connection import open_pool
from app.store.redis.scripts import Script

Argument = str | bytes | int | float
Command = tuple[Argument, ...]
Call = tuple[Sequence[str], Sequence[Argument]]  # a script's keys and arguments

_CONNECTIONS = 64
_FRESH_SECONDS = 0.02  # a connection that answered this recently is assumed to be open
_READ = Script("read", even_if_full=True)


class Client:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.pool = open_pool(settings, text=True)
        # Borrowing from redis-py's pool for each command adds 23% to the CPU of a move, so idle
        # connections wait here instead, each with the time of its last use.
        self._idle: LifoQueue[tuple[Any, float]] = LifoQueue()
        for _ in range(_CONNECTIONS):
            self._idle.put((None, 0))  # not opened yet

    def execute(self, *command: Argument) -> Any:
        return self.pipeline([command])[0]

    def pipeline(self, commands: Sequence[Command]) -> list[Any]:
        """The raw replies to several commands, in one round trip."""
        try:
            return self._exchange(commands) if commands else []
        except (RedisError, OSError) as error:
            raise unavailable(error) from error

    def read_at_once(self, commands: Sequence[Command]) -> list[Any]:
        """The replies to several reads, with no other client's write between them."""
        replies: list[Any] = self.run(_READ, [], [orjson.dumps(commands)])
        return replies

    def run(
        self,
        script: Script,
        key_names: Sequence[str],
        arguments: Sequence[Argument] = (),
        *,
        replicated: bool = False,
        repeatable: bool = False,
    ) -> Any:
        """Run a script. With `replicated`, wait until enough replicas have its writes.

        If the connection breaks, the script may have run already. So it is sent again only if it
        is `repeatable`.
        """
        call = (len(key_names), *key_names, *arguments)
        commands: list[Command] = [("EVALSHA", script.sha, *call)]
        replicas = self.settings.redis_wait_replicas if replicated else 0
        if replicas:
            # WAIT only covers this connection's writes, and the script may make none. PUBLISH
            # counts as one, and works even when Redis is full.
            timeout_ms = max(1, self.settings.redis_timeout_ms // 2)
            commands += [("PUBLISH", keys.FENCE, 1), ("WAIT", replicas, timeout_ms)]
        try:
            try:
                replies = self._exchange(commands, repeatable)
            except NoScriptError:
                commands[0] = ("EVAL", script.source, *call)
                replies = self._exchange(commands, repeatable)
        except (RedisError, OSError) as error:
            raise unavailable(error) from error
        if replicas and replies[-1] < replicas:
            raise Unavailable(Outage.REPLICAS_BEHIND)
        return replies[0]

    def run_each(self, script: Script, calls: Sequence[Call]) -> list[Any]:
        """Run a script several times in one round trip. Each run must be safe to repeat."""
        commands = [("EVALSHA", script.sha, len(names), *names, *rest) for names, rest in calls]
        try:
            try:
                return self._exchange(commands) if commands else []
            except NoScriptError:
                return self._exchange([("SCRIPT", "LOAD", script.source), *commands])[1:]
        except (RedisError, OSError) as error:
            raise unavailable(error) from error

    def connect(self) -> Any:
        """A new connection, for the caller to keep."""
        connection = self.pool.connection_class(**self.pool.connection_kwargs)
        connection.connect()
        return connection

    def _exchange(self, commands: Sequence[Command], repeatable: bool = False) -> list[Any]:
        try:
            connection, used_at = self._idle.get(timeout=self.settings.redis_timeout_ms / 1000)
        except Empty:
            raise Unavailable(Outage.REDIS_SLOW) from None
        try:
            # Redis may have closed an idle connection. Checking for that adds 10% to the CPU of a
            # move, so a repeatable command just tries the connection.
            if connection and repeatable:
                with suppress(RedisConnectionError):
                    return _send(connection, commands)
                connection = None
            if not connection or (monotonic() - used_at > _FRESH_SECONDS and _closed(connection)):
                connection = self.connect()
            return _send(connection, commands)
        except BaseException:
            if connection is not None:
                connection.disconnect()  # replies may be left unread
            connection = None
            raise
        finally:
            self._idle.put((connection, monotonic()))


def _send(connection: Any, commands: Sequence[Command]) -> list[Any]:
    packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]
    connection.send_packed_command([packed], check_health=False)
    return [connection.read_response() for _ in commands]


def _closed(connection: Any) -> bool:
    """An idle connection has nothing to read, unless Redis has hung up."""
    with suppress(RedisError):
        if not connection.can_read():
            return False
    connection.disconnect()
    return True


def unavailable(error: Exception) -> Unavailable:
    reason = Outage.REDIS_DOWN
    if isinstance(error, OutOfMemoryError):
        reason = Outage.REDIS_FULL
    elif isinstance(error, ReadOnlyError):
        reason = Outage.REDIS_READ_ONLY
    elif isinstance(error, NoPermissionError | AuthenticationError) or "ACL fail" in str(error):
        reason = Outage.REDIS_REFUSES
    elif "MISCONF" in str(error):
        reason = Outage.REDIS_DISK_FAILS
    return Unavailable(reason, cause_of(error))


def cause_of(error: Exception) -> str:
    """The error's first line, without the keys and arguments that Redis may quote."""
    line = re.split(r"\n| : <|, with args| script: ", str(error))[0]
    return f"{type(error).__name__}: {re.sub(r'palace:[a-z]+:[^ ]+', 'palace:*', line)}"[:300]
