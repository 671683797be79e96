"""What outlives a game: each player's last results, and how often two players have met today."""

from collections.abc import Sequence
from typing import Any

from app.domain.player import PastGame
from app.store.formats import codec
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client

RESULTS_KEPT = 200

Pair = tuple[str, str]


class History:
    def __init__(self, client: Client) -> None:
        self._client = client

    def results(self, player: str) -> list[PastGame]:
        texts = self._client.execute("LRANGE", keys.results(player), 0, -1)
        return list(map(codec.read_past_game, texts))

    def meetings(self, site: str | None, day: int, pairs: Sequence[Pair]) -> list[int]:
        counts = self._client.execute("HMGET", keys.meetings(site, day), *map(_field, pairs))
        return [int(count or 0) for count in counts]


class HistoryWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def add_result(self, player: str, game: PastGame) -> None:
        self._batch.write("RPUSH", keys.results(player), codec.write_past_game(game))
        self._batch.write("LTRIM", keys.results(player), -RESULTS_KEPT, -1)

    def amend_result(self, player: str, game_id: str, **changes: Any) -> None:
        """Change some fields of a past result, if the player still has it."""
        key = keys.results(player)
        for index, text in enumerate(self._batch.client.execute("LRANGE", key, 0, -1)):
            if game_id in text and (old := codec.read_past_game(text)).id == game_id:
                self._batch.expect("LINDEX", key, index, reply=text)
                self._batch.write(
                    "LSET", key, index, codec.write_past_game(old._replace(**changes))
                )

    def count_meeting(self, site: str | None, day: int, pair: Pair, limit: int) -> None:
        """Count a game between two players. It is a `Conflict` if they have reached the limit."""
        key = keys.meetings(site, day)
        self._batch.step("below", [key], limit, "HGET", _field(pair))
        self._batch.write("HINCRBY", key, _field(pair), 1)
        self._batch.write("PEXPIREAT", key, (day + 1) * 86_400_000)


def _field(pair: Pair) -> str:
    return ":".join(sorted(pair))
