"""Every write is one of these: conditions, then changes, all or nothing, in one script."""

from collections.abc import Mapping

from app.domain.refusal import Refusal
from app.store.database import Database, Script, Word

_TRANSACT = Script("transact")

Listings = Mapping[tuple[str, str], float]
"""Where something is listed: the score for each sorted set and member."""


class Conflict(Exception):
    """What was read has changed, so nothing was written. Read again and retry."""


class Transaction:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._conditions: list[Word] = []
        self._failures: list[Exception | None] = []
        self._changes: list[Word] = []

    def expect(self, reply: Word, *command: Word) -> None:
        """A `Conflict` unless the command still gives this reply ("" for none)."""
        self._conditions += ("expect", len(command) + 1, reply, *command)
        self._failures.append(None)

    def require(self, key: str, refusal: Refusal) -> None:
        """The refusal unless the key exists."""
        self.expect(1, "EXISTS", key)
        self._failures[-1] = refusal

    def cap(self, limit: int, refusal: Refusal, *command: Word) -> None:
        """The refusal unless the command counts fewer than `limit`. 0 is no limit."""
        if limit:
            self._conditions += ("cap", len(command) + 1, limit, *command)
            self._failures.append(refusal)

    def do(self, *command: Word) -> None:
        self._changes += ("do", len(command), *command)

    def deliver(self, player: str, item: bytes, *, kept: int, seconds: int) -> None:
        """Number an inbox item, store it and announce it, unless the player is deleted."""
        self._changes += ("deliver", 4, player, item, kept, seconds)

    def relist(self, before: Listings, after: Listings) -> None:
        for key, member in before.keys() - after.keys():
            self.do("ZREM", key, member)
        for (key, member), score in after.items() - before.items():
            self.do("ZADD", key, score, member)

    def commit(self, *, replicated: bool = True) -> None:
        failed = self.db.run(_TRANSACT, *self._conditions, *self._changes, replicated=replicated)
        if failed:
            raise self._failures[failed - 1] or Conflict()
