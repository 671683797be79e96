"""The lists and counts that a site has of its own games.

Every combination of filters has its own sorted sets, so a page never has to skip other games.
"""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.rules.errors import Refusal
from app.domain.table import Status, Table
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.paging import by_age, id_in

DAYS_KEPT = 30

_DAY_TTL_SECONDS = (DAYS_KEPT + 1) * 86_400


class GameFilter(NamedTuple):
    statuses: Sequence[Status]
    tag: str | None = None
    player: str | None = None


class Day(NamedTuple):
    games_ended: int
    active_players: int


def lists_with(table: Table) -> list[str]:
    """The site's lists that this game belongs on."""
    if not (site := table.terms.site):
        return []
    lists = [keys.site_games(site), keys.site_games_with(site, table.status)]
    if not table.has_ended:
        lists.append(keys.site_games_with(site, "open"))
    if tag := table.terms.tag:
        lists += [keys.tagged_games(site, tag, who, table.status) for who in (None, *table.players)]
    return lists


def lists_for(site: str, wanted: GameFilter) -> list[str]:
    """The lists that together hold exactly the games that match."""
    statuses, tag, player = wanted
    if tag:
        return [keys.tagged_games(site, tag, player, status) for status in statuses]
    if player:
        return [keys.games_of(player, status) for status in statuses]
    return [keys.site_games_with(site, status) for status in statuses]


class SiteGames:
    def __init__(self, client: Client) -> None:
        self._client = client

    def count_open(self, site: str) -> int:
        return int(self._client.execute("ZCARD", keys.site_games_with(site, "open")))

    def count_ended(self, site: str) -> int:
        return int(self._client.execute("ZCARD", keys.site_ended_games(site)))

    def oldest_ended(self, site: str, *, keep: int, limit: int, inherited: bool) -> list[str]:
        """The ids of up to `limit` of the oldest ended games, leaving out the `keep` newest.

        `inherited` says whether to consider the games that ended before sites had such a limit.
        """
        key, lowest = keys.site_ended_games(site), 0 if inherited else 1
        count, members = self._client.read_at_once(
            [
                ("ZCOUNT", key, lowest, "+inf"),
                ("ZRANGE", key, lowest, "+inf", "BYSCORE", "LIMIT", 0, limit),
            ]
        )
        return list(map(id_in, members[: max(0, count - keep)]))

    def days(self, site: str, days: Sequence[int]) -> list[Day]:
        reads = [("HMGET", keys.site_day(site, day), *Day._fields) for day in days]
        return [Day(*(int(n or 0) for n in row)) for row in self._client.pipeline(reads)]


class SiteGameWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def require_fewer_open(self, site: str, limit: int, otherwise: Refusal) -> None:
        key = keys.site_games_with(site, "open")
        self._batch.require_below(limit, "ZCARD", key, otherwise=otherwise)

    def add_ended(self, site: str, table: Table, *, inherited: bool = False) -> None:
        """The games are sorted by when they ended. Inherited ones come first, with the score 0."""
        score, member = 0 if inherited else table.updated_at, by_age(table.created_at, table.id)
        self._batch.write("ZADD", keys.site_ended_games(site), "NX", score, member)

    def remove_ended(self, site: str, table: Table) -> None:
        self._batch.write("ZREM", keys.site_ended_games(site), by_age(table.created_at, table.id))

    def count_end(self, site: str, day: int) -> None:
        self._batch.write("HINCRBY", keys.site_day(site, day), "games_ended", 1)
        self._batch.write("EXPIRE", keys.site_day(site, day), _DAY_TTL_SECONDS)

    def count_active(self, site: str, day: int, player: str) -> None:
        key_names = [keys.player(player), keys.site_day(site, day)]
        self._batch.step("count_active", key_names, day, _DAY_TTL_SECONDS)
