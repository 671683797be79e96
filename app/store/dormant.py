"""Players who have stayed away for longer than the operator allows."""

from app.domain.table import STATUSES
from app.settings import Settings
from app.store.friends import RELATIONS
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.scripts import Script

_KEYS_A_STEP = 2000
_FIND = Script("find_dormant", uses=["time", "limits"], even_if_full=True)


def seen_step_ms(settings: Settings) -> int:
    """How far a player's `seen` may lag, which saves a write for each request."""
    return min(60_000, settings.player_ttl_seconds * 250 or 60_000)


class DormantPlayers:
    def __init__(self, client: Client) -> None:
        self._client = client

    def find_some(self) -> dict[str, str]:
        """One step of an endless scan, which all workers share: ids, with when each was seen."""
        settings = self._client.settings
        age_ms = settings.player_ttl_seconds * 1000 + seen_step_ms(settings)
        return dict(self._client.run(_FIND, [keys.PLAYER_SCAN], [age_ms, _KEYS_A_STEP]))


class DormantWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def expect_away_with_nothing(self, player: str, seen: str) -> None:
        self._batch.expect("HGET", keys.player(player), "seen", reply=seen)
        lists = [keys.games_of(player, status) for status in STATUSES]
        for key in (*lists, *(keys.friends(player, relation) for relation in RELATIONS)):
            self._batch.expect("EXISTS", key, reply=0)
