"""Which games are old enough to go, or past the bound on what a player keeps.

Each game is filed under its lifetime, at a time no later than its last change. So a move need not
touch these sets, and a new lifetime applies to the games that are already stored.
"""

from time import monotonic

from app.domain.schedule import lifetime_of
from app.domain.table import Table
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.scripts import Script
from app.store.schedule import BATCH, Claim, read_claim, stored_games

RELEASED = "released"
"""The source of a game that has fallen out of what one of its players keeps."""

_LEASE_MS = 30_000
_ADOPT_BATCH = 1000
_CLAIM = Script("claim_old", uses=["time", "games"], even_if_full=True)
_ADOPT = Script("adopt", even_if_full=True)


class Expiry:
    def __init__(self, client: Client) -> None:
        self._client = client

    def claim(self) -> list[Claim]:
        ages = {keys.RELEASED: 0, **stored_games(self._client.settings.lifetimes)}
        read_at = monotonic()
        now, games = self._client.run(_CLAIM, list(ages), [*ages.values(), BATCH, _LEASE_MS])
        claims = [
            read_claim(game_id, RELEASED if number == 1 else "filed", reply, now, read_at)
            for game_id, number, reply in games
        ]
        # At once, so that a release by another player from now on is not lost with this one.
        if released := [claim.game_id for claim in claims if claim.source == RELEASED]:
            self._client.execute("ZREM", keys.RELEASED, *released)
        return claims

    def is_kept(self, table: Table) -> bool:
        """Whether it is within the bound for any of its players."""
        lists = [keys.kept_games(player, _kind(table)) for player in table.players]
        places = self._client.pipeline([("LPOS", each, table.id) for each in lists])
        return any(place is not None for place in places)

    def adopt(self) -> bool:
        """Take over some of the games that format 1 had scheduled. True if there may be more."""
        key_names = [keys.FORMAT_1_DUE, keys.ADOPTED, keys.TIMERS]
        return bool(self._client.run(_ADOPT, key_names, [_ADOPT_BATCH]) == _ADOPT_BATCH)


class ExpiryWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def file(self, table: Table, unchanged_since: int) -> None:
        self._batch.write("ZADD", keys.expiry(lifetime_of(table)), unchanged_since, table.id)
        self._batch.write("ZREM", keys.ADOPTED, table.id)

    def keep(self, table: Table, player: str) -> None:
        """Count an ended game towards the player's bound, and release the oldest past it."""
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
