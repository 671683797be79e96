"""What outlives a game: each player's last results, and how often two players have met today."""

from collections.abc import Callable, Sequence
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
        entries = self._client.execute("LRANGE", keys.results(player), 0, -1)
        return list(map(codec.read_past_game, codec.unpack_past_games(entries)))

    def meetings(self, site: str | None, day: int, pairs: Sequence[Pair]) -> list[int]:
        counts = self._client.execute("HMGET", keys.meetings(site, day), *map(_field, pairs))
        return [int(count or 0) for count in counts]


class HistoryWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def add_result(self, player: str, game: PastGame) -> None:
        self.edit_results(player, lambda texts: [*texts, codec.write_past_game(game)])

    def amend_result(self, player: str, game_id: str, **changes: Any) -> None:
        """Change some fields of a past result, if the player still has it."""

        def amended(text: bytes) -> bytes:
            if game_id.encode() in text and (old := codec.read_past_game(text)).id == game_id:
                return codec.write_past_game(old._replace(**changes))
            return text

        self.edit_results(player, lambda texts: list(map(amended, texts)))

    def edit_results(self, player: str, edit: Callable[[list[bytes]], list[bytes]]) -> None:
        """Rewrite a player's results. They are compressed together, to a fifth of their size."""
        key = keys.results(player)
        entries = self._batch.client.execute("LRANGE", key, 0, -1)
        if texts := edit(codec.unpack_past_games(entries)):
            last = entries[-1].encode(errors="surrogateescape") if entries else ""
            self._batch.expect("LINDEX", key, -1, reply=last)
            self._batch.delete(key)
            self._batch.write("RPUSH", key, codec.pack_past_games(texts[-RESULTS_KEPT:]))

    def count_meeting(self, site: str | None, day: int, pair: Pair, limit: int) -> None:
        """Count a game between two players. It is a `Conflict` if they have reached the limit."""
        key = keys.meetings(site, day)
        self._batch.step("below", [key], limit, "HGET", _field(pair))
        self._add_meetings(site, day, pair, 1)

    def uncount_meeting(self, site: str | None, day: int, pair: Pair) -> None:
        self._add_meetings(site, day, pair, -1)

    def _add_meetings(self, site: str | None, day: int, pair: Pair, count: int) -> None:
        key = keys.meetings(site, day)
        self._batch.write("HINCRBY", key, _field(pair), count)
        self._batch.write("PEXPIREAT", key, (day + 1) * 86_400_000)


def _field(pair: Pair) -> str:
    return ":".join(sorted(pair))
