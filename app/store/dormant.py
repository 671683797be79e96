"""Players who have stayed away for longer than the operator allows."""

from app.domain.table import STATUSES
from app.settings import Settings
from app.store.friends import RELATIONS
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.scripts import Script

_KEYS_A_STEP = 2000
_FIND = Script("find_dormant", uses=["time"], even_if_full=True)


def seen_step_ms(settings: Settings) -> int:
    """How far a player's `seen` may lag, which saves a write for each request."""
    return min(60_000, settings.player_ttl_seconds * 250 or 60_000)


class DormantPlayers:
    def __init__(self, client: Client) -> None:
        self._client = client

    def scan(self, cursor: int) -> tuple[int, dict[str, str], list[str]]:
        """The next cursor, dormant players with when each was seen, and players still in format 1.

        On the way it registers the players of format 1, which kept no list of them.
        """
        settings = self._client.settings
        ttl_ms = settings.player_ttl_seconds * 1000
        arguments = [cursor, _KEYS_A_STEP, ttl_ms and ttl_ms + seen_step_ms(settings)]
        next_cursor, dormant, of_format_1 = self._client.run(_FIND, [keys.PLAYERS], arguments)
        return int(next_cursor), dict(dormant), of_format_1


class DormantWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def expect_away_with_nothing(self, player: str, seen: str) -> None:
        self._batch.expect("HGET", keys.player(player), "seen", reply=seen)
        lists = [keys.games_of(player, status) for status in STATUSES]
        for key in (*lists, *(keys.friends(player, relation) for relation in RELATIONS)):
            self._batch.expect("EXISTS", key, reply=0)
