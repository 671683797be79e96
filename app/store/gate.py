"""Who is calling, and the limits that hold across processes."""

from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from time import monotonic
from typing import NamedTuple

from app.domain.refusal import Refusal
from app.store import games, keys
from app.store.database import Database, Script, Unavailable
from app.store.games import Snapshot

_ADMIT = Script("admit")
_RATION = Script("ration")
_PARK = Script("park")

_REQUEST_WINDOW = 10
_REGISTRATION_WINDOW = 3600
_WRONG_CODE_WINDOW = 600
_NOTICES_AN_HOUR = 3


class Caller(NamedTuple):
    token_hash: str  # "" without a token
    address: str
    player: str | None = None
    name: str = ""
    now: int = 0
    game: Snapshot | None = None  # the one that the request names

    def require_player(self) -> str:
        if self.player is None:
            raise Refusal(
                "unauthorized",
                "Send `Authorization: Bearer TOKEN`. POST /v1/players gives a token.",
            )
        return self.player

    @property
    def id(self) -> str:
        return self.require_player()


def admit(
    db: Database, caller: Caller, game_id: str = "", since: int | None = None, *, count: bool = True
) -> Caller:
    """Check the token, count the request and load its game, all in one round trip."""
    limit = db.settings.limit_requests if count else 0
    read_at = monotonic()
    blocked, now, player, name, stored = db.run(
        *(_ADMIT, caller.token_hash, caller.address, limit, _REQUEST_WINDOW),
        *(game_id, -1 if since is None else since),
    )
    if blocked:
        raise _too_many(f"{limit} requests in {_REQUEST_WINDOW} seconds", blocked)
    if caller.token_hash and not player:
        raise revoked()
    game = games.snapshot_of(stored, since, now, read_at)
    return Caller(caller.token_hash, caller.address, player, name or "", now, game)


def revoked() -> Refusal:
    return Refusal("unauthorized", "This token is unknown or revoked.")


def may_notify(db: Database, sender: str, recipient: str) -> bool:
    """So that a stranger cannot push a player's news out of their inbox."""
    counter = keys.limit("notices", f"{sender}:{recipient}")
    return not db.run(_RATION, counter, _NOTICES_AN_HOUR, 3600, "")[0]


def count_registration(db: Database, address: str) -> None:
    limit = db.settings.limit_registrations
    counter = keys.limit("registrations", address)
    blocked, _ = db.run(_RATION, counter, limit, _REGISTRATION_WINDOW, "")
    if blocked:
        raise _too_many(f"{limit} new players an hour from one address", blocked)


def look_up_code(db: Database, address: str, code: str | None) -> str | None:
    """The game with this code. Past the limit even right codes are refused, or guessing pays."""
    limit = db.settings.limit_wrong_codes
    counter = keys.limit("codes", address)
    blocked, game_id = db.run(
        _RATION, counter, limit, _WRONG_CODE_WINDOW, keys.code(code) if code else ""
    )
    if blocked:
        raise _too_many(f"{limit} wrong table codes in 10 minutes from one address", blocked)
    return str(game_id) if game_id else None


def take_place(db: Database, caller: Caller, seconds: float) -> Callable[[], None]:
    """Count a parked request against the caller's limit. Returns what gives the place back."""
    limit = db.settings.limit_parked
    place = (keys.limit("parked", caller.player or caller.address), token_hex(8), limit)
    if limit and not db.run(_PARK, *place, int(seconds * 1000) + 1):
        raise _too_many(f"{limit} waiting requests at a time (the inbox needs just one)", 1)

    def give_back() -> None:
        if limit:
            with suppress(Unavailable):
                db.run(_PARK, *place, 0)

    return give_back


def _too_many(limit: str, seconds: int) -> Refusal:
    detail = f"The limit is {limit}. Try again in {seconds} s."
    return Refusal("rate_limited", detail, retry_after=seconds)
