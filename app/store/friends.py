"""Who has added whom, and who has blocked whom. A friendship is listed for both players."""

from collections.abc import Sequence
from typing import Literal, get_args

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.store.pages import Page, PageRequest
from app.store.redis import keys
from app.store.redis.batch import Batch, Listings
from app.store.redis.client import Client
from app.store.redis.paging import page_of

Relation = Literal["friend", "outgoing", "incoming"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
MAX_RELATIONS = 1000

_BLOCKS_READ = 200  # of each player in a large group, so that a few long lists cannot slow it down
_MIRROR = {"friend": "friend", "outgoing": "incoming", "incoming": "outgoing"}


class Friends:
    def __init__(self, client: Client) -> None:
        self._client = client

    def relation(self, player: str, other: str) -> Relation | None:
        reads = [("ZSCORE", keys.friends(player, each), other) for each in RELATIONS]
        scores = zip(RELATIONS, self._client.pipeline(reads), strict=True)
        return next((relation for relation, score in scores if score), None)

    def all_relations(self, player: str) -> list[tuple[str, Relation]]:
        reads = [("ZRANGE", keys.friends(player, each), 0, -1) for each in RELATIONS]
        lists = zip(RELATIONS, self._client.pipeline(reads), strict=True)
        return [(other, relation) for relation, others in lists for other in others]

    def page(self, player: str, relation: Relation, request: PageRequest) -> Page[str]:
        return page_of(self._client, [keys.friends(player, relation)], request)

    def blocks(self, player: str, request: PageRequest) -> Page[str]:
        return page_of(self._client, [keys.blocks(player)], request)

    def all_blocks(self, player: str) -> list[str]:
        return list(self._client.execute("ZRANGE", keys.blocks(player), 0, -1))

    def blocks_among(self, players: Sequence[str]) -> list[tuple[str, str]]:
        """Each pair of these players in which the first has blocked the second."""
        reads = [("ZRANGE", keys.blocks(player), 0, _BLOCKS_READ - 1) for player in players]
        lists, among = zip(players, self._client.pipeline(reads), strict=True), set(players)
        return [(player, other) for player, blocked in lists for other in among & set(blocked)]

    def has_blocked(self, player: str, other: str) -> bool:
        return self._client.execute("ZSCORE", keys.blocks(player), other) is not None

    def blocked_either_way(self, player: str, others: Sequence[str]) -> set[str]:
        """Which of the others have blocked the player, or have been blocked by the player."""
        pairs = [pair for other in others for pair in ((player, other), (other, player))]
        scores = self._client.pipeline([("ZSCORE", keys.blocks(a), b) for a, b in pairs])
        return {other for n, other in enumerate(others) if any(scores[2 * n : 2 * n + 2])}


class FriendWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def change(self, player: str, other: str, was: Relation | None, now: Relation | None) -> None:
        """Change how two players are related. The commit raises `Conflict` unless `was` holds."""
        for each in RELATIONS:
            score = "0" if each == was else ""
            self._batch.expect("ZSCORE", keys.friends(player, each), other, reply=score)
        entries = _entries(player, other, now)
        full = Refusal(Why.TOO_MANY_FRIENDS, limit=MAX_RELATIONS)
        for key, _ in entries:
            self._batch.require_below(MAX_RELATIONS, "ZCARD", key, otherwise=full)
        self._batch.relist(_entries(player, other, was), entries)

    def forget_own_lists(self, player: str) -> None:
        """Drop only this player's end of each relation. For when the others are deleted too."""
        self._batch.delete(*(keys.friends(player, each) for each in RELATIONS))

    def block(self, player: str, other: str) -> None:
        full = Refusal(Why.TOO_MANY_BLOCKS, limit=MAX_RELATIONS)
        self._batch.require_below(MAX_RELATIONS, "ZCARD", keys.blocks(player), otherwise=full)
        self._batch.write("ZADD", keys.blocks(player), 0, other)

    def expect_no_blocks(self, player: str, others: Sequence[str]) -> None:
        """It is a `Conflict` if there is a block, either way, between the player and another."""
        for other in others:
            self.expect_not_blocked(player, other)
            self.expect_not_blocked(other, player)

    def expect_not_blocked(self, by: str, player: str) -> None:
        self._batch.expect("ZSCORE", keys.blocks(by), player, reply="")

    def unblock(self, player: str, others: Sequence[str]) -> None:
        self._batch.write("ZREM", keys.blocks(player), *others)

    def count_invitation(self, sender: str, guest: str) -> None:
        if limit := self._batch.client.settings.limit_invitations:
            counter = keys.limit("invitations", f"{sender}:{guest}")
            too_many = Refusal(Why.TOO_MANY_UNANSWERED, limit=limit)
            self._batch.require_below(limit, "GET", counter, otherwise=too_many)
            self._batch.write("INCR", counter)
            self._batch.write("EXPIRE", counter, 3600, "NX")

    def forget_invitations(self, sender: str, guest: str) -> None:
        self._batch.delete(keys.limit("invitations", f"{sender}:{guest}"))


def _entries(player: str, other: str, relation: Relation | None) -> Listings:
    if relation is None:
        return {}
    return {
        (keys.friends(player, relation), other): 0,
        (keys.friends(other, _MIRROR[relation]), player): 0,
    }
