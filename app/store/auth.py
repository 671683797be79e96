"""From a token to a player. Each request is counted against its rate limit on the way."""

from time import monotonic
from typing import Any, NamedTuple

from app.domain.errors import RateLimited, Why
from app.domain.rules.errors import Refusal
from app.store.dormant import seen_step_ms
from app.store.redis import keys
from app.store.redis.client import Client
from app.store.redis.scripts import Script
from app.store.snapshot import Snapshot, read_snapshot

_AUTHENTICATE = Script("authenticate", uses=["time", "limits", "auth"], even_if_full=True)
_AUTHENTICATE_AND_LOAD = Script(
    "authenticate_and_load", uses=["time", "limits", "auth", "games"], even_if_full=True
)
_WINDOW_SECONDS = 10


class Credentials(NamedTuple):
    token_hash: str  # "" without a token
    address: str


class Caller(NamedTuple):
    credentials: Credentials
    player: str | None  # None without a token
    name: str
    now: int  # Redis's clock

    @property
    def id(self) -> str:
        """For where a token is required."""
        if self.player is None:
            raise Refusal(Why.TOKEN_MISSING)
        return self.player


class Auth:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._seen_step = seen_step_ms(client.settings)

    def authenticate(self, credentials: Credentials, *, counted: bool = True) -> Caller:
        limit = self._client.settings.limit_requests if counted else 0
        reply = self._client.run(
            _AUTHENTICATE,
            _keys(credentials),
            [limit, _WINDOW_SECONDS, self._seen_step],
            repeatable=True,
        )
        return _caller(credentials, limit, reply)

    def authenticate_and_load(
        self,
        credentials: Credentials,
        game_id: str,
        since: int | None = None,
        *,
        counted: bool = True,
    ) -> tuple[Caller, Snapshot | None]:
        """Both in one round trip. Events are read only for a player or a known public game."""
        limit = self._client.settings.limit_requests if counted else 0
        read_at = monotonic()
        who, game = self._client.run(
            _AUTHENTICATE_AND_LOAD,
            [*_keys(credentials), *keys.of_game(game_id)],
            [limit, _WINDOW_SECONDS, self._seen_step, -1 if since is None else since],
            repeatable=True,
        )
        caller = _caller(credentials, limit, who)
        return caller, read_snapshot(game, caller.now, read_at)


def _keys(credentials: Credentials) -> list[str]:
    token_hash, address = credentials
    counters = keys.limit("requests", token_hash), keys.limit("requests", address)
    return [keys.token(token_hash), *counters]


def _caller(credentials: Credentials, limit: int, reply: Any) -> Caller:
    blocked, now, player, name = reply
    if blocked:
        raise RateLimited(Why.TOO_MANY_REQUESTS, limit=limit, seconds=blocked)
    if credentials.token_hash and not player:
        raise Refusal(Why.TOKEN_UNKNOWN)
    return Caller(credentials, player, name or "", now)
