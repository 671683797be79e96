"""Rate limits. They are counted in Redis, so that they hold across processes."""

from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex

from app.domain.errors import RateLimited, Why
from app.domain.site import Site
from app.store.errors import Unavailable
from app.store.redis import keys
from app.store.redis.client import Client
from app.store.redis.scripts import Script

_RATE_LIMIT = Script("rate_limit", uses=["limits"], even_if_full=True)
_WAITING = Script("waiting", uses=["time", "limits"], even_if_full=True)

_HOUR = 3600
_WRONG_CODE_WINDOW = 600


class RateLimits:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._settings = client.settings

    def count_sign_up(self, address: str) -> None:
        limit = self._settings.limit_registrations
        counter = keys.limit("registrations", address)
        blocked, _ = self._client.run(_RATE_LIMIT, [counter], [limit, _HOUR])
        if blocked:
            raise RateLimited(Why.TOO_MANY_SIGN_UPS, limit=limit, seconds=blocked)

    def count_coaching(self, player: str, kind: str) -> None:
        limit, why = self._settings.limit_hints, Why.TOO_MANY_HINTS
        if kind == "review":
            limit, why = self._settings.limit_reviews, Why.TOO_MANY_REVIEWS
        blocked, _ = self._client.run(_RATE_LIMIT, [keys.limit(kind, player)], [limit, _HOUR])
        if blocked:
            raise RateLimited(why, limit=limit, seconds=blocked)

    def count_site_sign_up(self, site: Site) -> None:
        limit = self.limit_of(site, "registrations")
        counter = keys.limit("registrations", site.id)
        blocked, _ = self._client.run(_RATE_LIMIT, [counter], [limit, _HOUR])
        if blocked:
            raise RateLimited(Why.TOO_MANY_SITE_PLAYERS, limit=limit, seconds=blocked)

    def limit_of(self, site: Site, name: str) -> int:
        own = getattr(site, f"limit_{name}") if self._settings.rate_limits else 0
        return int(getattr(self._settings, f"limit_site_{name}") if own is None else own)

    def look_up_code(self, who: str, site: str | None, code: str | None) -> str | None:
        """The id of the game with this code. A wrong code counts against the limit of `who`.

        Past the limit, right codes are refused too. Otherwise a guesser could go on guessing.
        """
        limit = self._settings.limit_wrong_codes
        key_names = [keys.limit("codes", who), *([keys.code(site, code)] if code else [])]
        blocked, game_id = self._client.run(_RATE_LIMIT, key_names, [limit, _WRONG_CODE_WINDOW])
        if blocked:
            raise RateLimited(Why.TOO_MANY_WRONG_CODES, limit=limit, seconds=blocked)
        return str(game_id) if game_id else None

    def take_waiting_slot(self, who: str, limit: int, seconds: float) -> Callable[[], None]:
        """Count a parked request of a player, a site or an address. Returns what frees the slot."""
        request, present_ms = token_hex(8), self._settings.absent_seconds * 1000

        def run(wait_ms: int) -> object:
            key_names = [keys.limit("parked", who), keys.present(who)]
            return self._client.run(_WAITING, key_names, [request, limit, wait_ms, present_ms])

        def free() -> None:
            with suppress(Unavailable):
                run(wait_ms=0)

        if not run(wait_ms=int(seconds * 1000) + 1):
            raise RateLimited(Why.TOO_MANY_WAITING, limit=limit, seconds=1)
        return free
