"""Rate limits. They are counted in Redis, so that they hold across processes."""

from app.domain.errors import RateLimited, Why
from app.store.redis import keys
from app.store.redis.client import Client
from app.store.redis.scripts import Script

_RATE_LIMIT = Script("rate_limit", uses=["limits"], even_if_full=True)

_HOUR = 3600
_WRONG_CODE_WINDOW = 600


class RateLimits:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._settings = client.settings

    def count_per_hour(self, name: str, who: str, limit: int, otherwise: Why) -> None:
        """Count one use of the allowance with this name, or refuse if it is used up."""
        blocked, _ = self._client.run(_RATE_LIMIT, [keys.limit(name, who)], [limit, _HOUR])
        if blocked:
            raise RateLimited(otherwise, limit=limit, seconds=blocked)

    def look_up_code(self, who: str, site: str | None, code: str | None) -> str | None:
        """The id of the game with this code."""
        return self._look_up(who, code and keys.code(site, code))

    def look_up_tournament_code(self, who: str, site: str | None, code: str | None) -> str | None:
        return self._look_up(who, code and keys.tournament_code(site, code))

    def _look_up(self, who: str, key: str | None) -> str | None:
        """A wrong code counts against the limit of `who`.

        Past the limit, right codes are refused too. Otherwise a guesser could go on guessing.
        """
        limit = self._settings.limit_wrong_codes
        key_names = [keys.limit("codes", who), *([key] if key else [])]
        blocked, found = self._client.run(_RATE_LIMIT, key_names, [limit, _WRONG_CODE_WINDOW])
        if blocked:
            raise RateLimited(Why.TOO_MANY_WRONG_CODES, limit=limit, seconds=blocked)
        return str(found) if found else None
