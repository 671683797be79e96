"""From a token to a player. Each request is counted against its rate limit on the way."""

from math import inf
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
    token_hash: str  # empty if the request has no token
    address: str
    external_id: str | None = None  # from `Palace-Player`: whom a site's key acts as
    is_read: bool = False  # the request is a GET or a HEAD

    @property
    def shows_presence(self) -> bool:
        """A backend may read on behalf of a user who is away, so that does not count."""
        return not (self.external_id and self.is_read)


class Caller(NamedTuple):
    credentials: Credentials
    player: str | None  # None without a token
    name: str
    now: int  # Redis's clock
    site: str | None = None  # the world that the caller is in; None for the open one
    has_site_key: bool = False
    # On this process's monotonic clock: when the token was checked, and when it expires.
    checked_at: float = 0
    expires_at: float = inf

    @property
    def id(self) -> str:
        """The player's id. Using this refuses a caller who is not a player."""
        if self.player is None:
            raise Refusal(Why.PLAYER_NEEDED if self.has_site_key else Why.TOKEN_MISSING)
        return self.player

    @property
    def site_id(self) -> str:
        """The site's id. Using this refuses a caller who has not sent the site's key."""
        if self.site is None or not self.has_site_key:
            raise Refusal(Why.SITE_KEY_NEEDED if self.player else Why.TOKEN_MISSING)
        return self.site

    @property
    def is_site_itself(self) -> bool:
        """Whether this is a site's key alone, without a player to act as."""
        return self.has_site_key and self.player is None

    def as_spectator(self) -> "Caller":
        """The same caller without a seat. A key that acted as a player gains no rights by this."""
        return self._replace(player=None, has_site_key=self.is_site_itself)

    @property
    def counted_as(self) -> str:
        """Whom a limit per address applies to. A site's users may all share one address."""
        return (self.player or self.site) if self.site else self.credentials.address


class Auth:
    def __init__(self, client: Client) -> None:
        self._client = client
        settings = client.settings
        # 0 would lift only the default limit for sites. -1 also lifts the limit of each site.
        site_limit = settings.limit_site_requests if settings.rate_limits else -1
        rest = (_WINDOW_SECONDS, seen_step_ms(settings))
        self._counted = (settings.limit_requests, site_limit, *rest)
        self._uncounted = (0, -1, *rest)
        self._present_ms = settings.absent_seconds * 1000

    def authenticate(self, credentials: Credentials, *, counted: bool = True) -> Caller:
        arguments, read_at = self._arguments(credentials, counted), monotonic()
        reply = self._client.run(_AUTHENTICATE, _keys(credentials), arguments, repeatable=True)
        return _caller(credentials, reply, read_at)

    def authenticate_and_load(
        self, credentials: Credentials, game_id: str
    ) -> tuple[Caller, Snapshot | None]:
        """Both in one round trip. The game comes without its events."""
        read_at = monotonic()
        who, game = self._client.run(
            _AUTHENTICATE_AND_LOAD,
            [*_keys(credentials), keys.game(game_id)],
            self._arguments(credentials, counted=True),
            repeatable=True,
        )
        caller = _caller(credentials, who, read_at)
        return caller, read_snapshot(game_id, game, caller.now, read_at)

    def _arguments(self, credentials: Credentials, counted: bool) -> tuple[int | str, ...]:
        acts_as = keys.digest(credentials.external_id) if credentials.external_id else ""
        present_ms = self._present_ms if credentials.shows_presence else 0
        return (*(self._counted if counted else self._uncounted), present_ms, acts_as)


def _keys(credentials: Credentials) -> list[str]:
    token_hash, address = credentials.token_hash, credentials.address
    counters = keys.limit("requests", token_hash), keys.limit("requests", address)
    return [keys.token(token_hash), *counters]


def _caller(credentials: Credentials, reply: Any, read_at: float) -> Caller:
    if reply[0]:
        raise RateLimited(Why.TOO_MANY_REQUESTS, limit=reply[1], seconds=reply[0])
    _, now, player, name, site, has_key, banned, ms_left = reply
    if credentials.token_hash and not player and not has_key:
        raise Refusal(Why.TOKEN_UNKNOWN)
    expires_at = read_at + ms_left / 1000 if ms_left >= 0 else inf
    caller = Caller(credentials, player, name or "", now, site, bool(has_key), read_at, expires_at)
    if credentials.external_id and caller.site_id and not player:
        raise Refusal(Why.NO_SUCH_SITE_PLAYER)
    if banned == "1":
        raise Refusal(Why.BANNED)
    return caller
