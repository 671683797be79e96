"""Rate limits. They are counted in Redis, so that they hold across processes."""

from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex

from app.domain.errors import RateLimited, Why
from app.store.errors import Unavailable
from app.store.redis import keys
from app.store.redis.client import Client
from app.store.redis.scripts import Script

_RATE_LIMIT = Script("rate_limit", uses=["limits"], even_if_full=True)
_WAITING = Script("waiting", uses=["time", "limits"], even_if_full=True)

_HOUR = 3600
_WRONG_CODE_WINDOW = 600
_NOTICES_AN_HOUR = 3


class RateLimits:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._settings = client.settings

    def may_notify(self, sender: str, recipient: str) -> bool:
        """Keeps a stranger from pushing a player's news out of their inbox."""
        counter = keys.limit("notices", f"{sender}:{recipient}")
        blocked, _ = self._client.run(_RATE_LIMIT, [counter], [_NOTICES_AN_HOUR, _HOUR])
        return not blocked

    def may_think(self, game_id: str, version: int) -> bool:
        """A position that has been taken up twice in vain may be one that hangs a worker."""
        counter = keys.limit("thinking", f"{game_id}:{version}")
        blocked, _ = self._client.run(_RATE_LIMIT, [counter], [2, 30])
        return not blocked

    def count_sign_up(self, address: str) -> None:
        limit = self._settings.limit_registrations
        counter = keys.limit("registrations", address)
        blocked, _ = self._client.run(_RATE_LIMIT, [counter], [limit, _HOUR])
        if blocked:
            raise RateLimited(Why.TOO_MANY_SIGN_UPS, limit=limit, seconds=blocked)

    def look_up_code(self, address: str, code: str | None) -> str | None:
        """The id of the game with this code. A miss counts against the address.

        Past the limit right codes are refused too, or a guesser could tell them from wrong ones.
        """
        limit = self._settings.limit_wrong_codes
        key_names = [keys.limit("codes", address), *([keys.code(code)] if code else [])]
        blocked, game_id = self._client.run(_RATE_LIMIT, key_names, [limit, _WRONG_CODE_WINDOW])
        if blocked:
            raise RateLimited(Why.TOO_MANY_WRONG_CODES, limit=limit, seconds=blocked)
        return str(game_id) if game_id else None

    def take_waiting_slot(self, who: str, seconds: float) -> Callable[[], None]:
        """Count a parked request of a player or an address. Returns what frees the slot."""
        limit = self._settings.limit_parked
        slots, request = [keys.limit("parked", who)], token_hex(8)
        if limit and not self._client.run(
            _WAITING, slots, [request, limit, int(seconds * 1e3) + 1]
        ):
            raise RateLimited(Why.TOO_MANY_WAITING, limit=limit, seconds=1)

        def free() -> None:
            if limit:
                with suppress(Unavailable):
                    self._client.run(_WAITING, slots, [request, limit, 0])

        return free
