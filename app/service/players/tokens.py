"""A player's tokens. A site's players get only ones that expire."""

from app.domain.errors import Why
from app.domain.player import Player
from app.domain.rules.errors import Refusal
from app.service import ids, quotas
from app.service.players.profiles import find, require_own_account
from app.service.retry import retrying
from app.service.views import Json, timestamp
from app.store import Store, UnitOfWork
from app.store.auth import Caller
from app.store.pages import Page, PageRequest
from app.store.players import MAX_TOKENS, Token

DEFAULT_SECONDS = 3600


def list_tokens(store: Store, caller: Caller, request: PageRequest) -> Page[Json]:
    require_own_account(caller)
    live = [each for each in store.players.tokens_of(caller.id) if _works(each, caller.now)]
    by_age = {f"{each.created_at:x}{each.id}": each for each in live}
    rest = sorted(cursor for cursor in by_age if cursor > (request.cursor or ""))
    shown = rest[: request.limit]
    items = [_shown(by_age[cursor], in_use=caller.credentials.token_hash) for cursor in shown]
    return Page(items, shown[-1] if len(rest) > len(shown) else None)


def add(
    store: Store,
    caller: Caller,
    label: str | None = None,
    expires_in: int | None = None,
    replace: bool = False,
) -> Json:
    require_own_account(caller)
    in_use = caller.credentials.token_hash
    if caller.site:
        return add_expiring(store, caller, caller.id, expires_in or DEFAULT_SECONDS, label)
    quotas.require_room_or_refuse(store)

    def attempt() -> Json:
        work = store.begin()
        work.players.touch(find(store, caller, caller.id))
        work.players.require_token(in_use)
        held = store.players.tokens_of(caller.id)
        kept = [t for t in held if _works(t, caller.now) and not (replace and t.hash == in_use)]
        if len(kept) >= MAX_TOKENS:
            raise Refusal(Why.TOO_MANY_TOKENS, limit=MAX_TOKENS)
        for each in set(held) - set(kept):
            work.players.revoke_token(caller.id, each)
        issued = issue(work, caller.id, label, caller.now, expires_in)
        work.commit()
        return issued

    return retrying(attempt)


def add_expiring(
    store: Store, caller: Caller, player_id: str, seconds: int, label: str | None = None
) -> Json:
    """Make a token that expires. Past the limit the oldest is revoked, so this never fails."""

    def attempt() -> Json:
        player, work = find(store, caller, player_id), store.begin()
        _require_not_banned(player)
        held = sorted(store.players.tokens_of(player_id), key=lambda each: each.created_at)
        kept = [each for each in held if _works(each, caller.now)][1 - MAX_TOKENS :]
        work.players.touch(player)
        for each in set(held) - set(kept):
            work.players.revoke_token(player_id, each)
        secret, expires_at = ids.new_token(player.site), caller.now + seconds * 1000
        token = Token(ids.new_id(), ids.hash_token(secret), label, caller.now, expires_at)
        work.players.add_expiring_token(player_id, token, kept)
        work.commit()
        return _shown(token, in_use="") | {"token": secret}

    return retrying(attempt)


def revoke(store: Store, caller: Caller, token_id: str) -> None:
    require_own_account(caller)
    owned = {token.id: token for token in store.players.tokens_of(caller.id)}
    if token_id not in owned:
        raise Refusal(Why.NO_SUCH_TOKEN)
    work = store.begin(even_if_full=True)
    work.players.revoke_token(caller.id, owned[token_id])
    work.commit()


def issue(
    work: UnitOfWork, player_id: str, label: str | None, now: int, seconds: int | None = None
) -> Json:
    secret, expires_at = ids.new_token(), now + seconds * 1000 if seconds else None
    token = Token(ids.new_id(), ids.hash_token(secret), label, now, expires_at)
    work.players.add_token(player_id, token)
    return _shown(token, in_use="") | {"token": secret}


def _require_not_banned(player: Player) -> None:
    if player.banned:
        raise Refusal(Why.BANNED)


def _works(token: Token, now: int) -> bool:
    return token.expires_at is None or token.expires_at > now


def _shown(token: Token, in_use: str) -> Json:
    return {
        "id": token.id,
        "label": token.label,
        "created_at": timestamp(token.created_at),
        "expires_at": timestamp(token.expires_at) if token.expires_at else None,
        "current": token.hash == in_use,
    }
