"""Round trips to Redis. Whatever goes wrong with one comes out as `Unavailable`."""

from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis import RedisError
from redis.exceptions import NoScriptError, OutOfMemoryError

from app.domain.refusal import Refusal
from app.settings import Settings
from app.store import keys
from app.store.connection import open_pool

Word = str | bytes | int | float
Command = tuple[Word, ...]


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

    def ask(self, *commands: Command) -> list[Any]:
        """The raw replies to several commands, in one round trip."""
        try:
            return self._exchange(commands) if commands else []
        except (RedisError, OSError) as error:
            raise _unavailable(error) from error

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
            raise _unavailable(error) from error
        if replicas and replies[-1] < replicas:
            raise Unavailable("Too few Redis replicas confirmed the change.")
        return replies[0]

    def _exchange(self, commands: tuple[Command, ...]) -> list[Any]:
        connection: Any = self.pool.get_connection()
        try:
            connection.send_packed_command(connection.pack_commands(commands), check_health=False)
            return [connection.read_response() for _ in commands]
        except BaseException:
            connection.disconnect()  # replies may be left unread
            raise
        finally:
            self.pool.release(connection)


def _unavailable(error: Exception) -> Unavailable:
    if isinstance(error, OutOfMemoryError):
        return Unavailable("Redis is full.")
    return Unavailable("Redis is not available just now.")
