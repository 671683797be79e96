"""Conditions and writes that `lua/commit.lua` checks and makes in one step: all or nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.domain.rules.errors import Refusal
from app.store.errors import Conflict, Outage, Unavailable, Unreadable
from app.store.redis.client import Argument, Client
from app.store.redis.scripts import Script

_COMMIT = Script("commit", uses=["limits", "bell"])
_COMMIT_CHORE = Script("commit", uses=["limits", "bell"], even_if_full=True)

Listings = Mapping[tuple[str, str], float]
"""Where something is listed: the score for each sorted set and member."""


class Batch:
    def __init__(self, client: Client) -> None:
        self.client = client
        self._keys: list[str] = []
        self._arguments: list[Argument] = []
        self._refusals: list[Refusal | None] = []  # for each step, should its condition fail
        self.rang = False  # whether the commit rang for a worker

    def step(
        self,
        name: str,
        key_names: Sequence[str],
        *arguments: Argument,
        otherwise: Refusal | None = None,
    ) -> None:
        """Add a call to one of the script's `steps`."""
        self._keys += key_names
        self._arguments += (name, len(arguments), *arguments)
        self._refusals.append(otherwise)

    def expect(self, command: str, key: str, *arguments: Argument, reply: Argument) -> None:
        """A `Conflict` unless the command still gives this reply ("" for none)."""
        self.step("expect", [key], reply, command, *arguments)

    def require(self, key: str, otherwise: Refusal) -> None:
        """The refusal unless the key exists."""
        self.step("expect", [key], 1, "EXISTS", otherwise=otherwise)

    def require_below(
        self, limit: int, command: str, key: str, *arguments: Argument, otherwise: Refusal
    ) -> None:
        """The refusal unless the command counts fewer than `limit`. 0 is no limit."""
        if limit:
            self.step("below", [key], limit, command, *arguments, otherwise=otherwise)

    def write(self, command: str, key: str, *arguments: Argument) -> None:
        self.step("write", [key], command, *arguments)

    def delete(self, *key_names: str) -> None:
        for key in key_names:
            self.write("DEL", key)

    def set_fields(self, key: str, **fields: Argument) -> None:
        self.write("HSET", key, *[word for pair in fields.items() for word in pair])

    def relist(self, before: Listings, after: Listings) -> None:
        for key, member in before.keys() - after.keys():
            self.write("ZREM", key, member)
        for (key, member), score in after.items() - before.items():
            self.write("ZADD", key, score, member)

    def commit(self) -> None:
        # A repeated request writes nothing, but what it repeats must be on the replicas.
        if not self._refusals and not self.client.settings.redis_wait_replicas:
            return
        reply = self.client.run(_COMMIT, self._keys, self._arguments, replicated=True)
        if failed := self._read(reply):
            raise self._refusals[failed - 1] or Conflict()

    @staticmethod
    def commit_chores(client: Client, batches: Sequence["Batch"]) -> list[bool]:
        """Whether each was made.

        A full Redis takes these, so that it can empty itself. Replicas are not waited for: a
        chore that is lost in a failover is done again.
        """
        replies = client.run_each(_COMMIT_CHORE, [(b._keys, b._arguments) for b in batches])
        return [not batch._read(reply) for batch, reply in zip(batches, replies, strict=True)]

    def _read(self, reply: list[Any]) -> int:
        """The number of the step whose condition failed, or 0."""
        if reply[0] == "forbidden":
            raise Unavailable(Outage.REDIS_REFUSES, f"The user's ACL does not allow {reply[1]}.")
        if reply[0] == "wrong type":
            raise Unreadable(Outage.RECORD_DAMAGED)
        failed, self.rang = reply
        return int(failed)
