"""Finding the games that are old enough to delete, or that none of their players keeps any longer.

There is a sorted set for each lifetime. A game is filed in one with a time no later than its last
change. A move does not update that time, which keeps moves cheap: when a game comes due, a worker
looks at it, and files it again if it has changed. The lifetime is not part of the score, so a new
setting applies to the games that are already stored.
"""

from typing import NamedTuple

from app.domain.lifetimes import lifetime_of
from app.domain.table import Table
from app.settings import Settings
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client


class Due(NamedTuple):
    """A game that may have to be deleted."""

    game_id: str
    source: str  # the key of the sorted set that it is in

    @property
    def is_released(self) -> bool:
        """Whether it is due because a player has too many newer games, rather than for its age."""
        return self.source == keys.RELEASED


def ages_ms(settings: Settings) -> dict[str, int]:
    """The sorted sets of games to delete, each with the age at which a game in it is due."""
    lifetimes = settings.lifetimes._asdict()
    return {keys.RELEASED: 0} | {keys.expiry(name): age * 1000 for name, age in lifetimes.items()}


class Expiry:
    def __init__(self, client: Client) -> None:
        self._client = client

    def due(self, now: int, limit: int) -> list[Due]:
        """The longest overdue games, up to `limit` from each set."""
        ages = ages_ms(self._client.settings)
        reads = [
            ("ZRANGE", key, "-inf", now - age, "BYSCORE", "LIMIT", 0, limit)
            for key, age in ages.items()
        ]
        found = zip(ages, self._client.pipeline(reads), strict=True)
        return [Due(game_id, key) for key, game_ids in found for game_id in game_ids]

    def is_kept(self, table: Table) -> bool:
        """Whether any of the game's players still has it among the last ones that they keep."""
        lists = [keys.kept_games(player, _kind(table)) for player in table.players]
        places = self._client.pipeline([("LPOS", each, table.id) for each in lists])
        return any(place is not None for place in places)


class ExpiryWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def file(self, table: Table, unchanged_since: int) -> None:
        self._batch.write("ZADD", keys.expiry(lifetime_of(table)), unchanged_since, table.id)

    def unfile(self, due: Due) -> None:
        self._batch.write("ZREM", due.source, due.game_id)

    def keep(self, table: Table, player: str) -> None:
        """Add an ended game to those that the player keeps.

        Past the player's limit, their oldest game gets an `evict` task.
        """
        settings = self._batch.client.settings
        limit, seconds = settings.limit_ended_games, settings.ended_ttl_seconds
        if table.ended_unplayed:
            limit = settings.limit_unplayed_games
            seconds = max(settings.lifetimes.unplayed, settings.lifetimes.deserted)
        if limit:
            key_names = [keys.kept_games(player, _kind(table)), keys.RELEASED]
            self._batch.step("keep_game", key_names, table.id, limit, seconds)


def _kind(table: Table) -> str:
    return "unplayed" if table.ended_unplayed else "ended"
