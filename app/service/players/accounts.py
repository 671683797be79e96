"""Players and their tokens."""

from contextlib import suppress
from typing import Any

from app.domain import lobby
from app.domain.errors import Why
from app.domain.player import Player
from app.domain.rules.errors import Refusal
from app.domain.table import Change, Table
from app.service import ids, quotas
from app.service.games import commits
from app.service.retry import retrying
from app.service.views import Json, profile, timestamp
from app.store import Store, UnitOfWork
from app.store.auth import Caller
from app.store.errors import Unavailable
from app.store.pages import Page, PageRequest
from app.store.players import Token


def find(store: Store, player_id: str) -> Player:
    if player := store.players.load([player_id]).get(player_id):
        return player
    raise Refusal(Why.NO_SUCH_PLAYER)


def register(store: Store, caller: Caller, name: str, bot: bool) -> Json:
    quotas.require_room(store)
    store.rate_limits.count_sign_up(caller.credentials.address)

    def attempt() -> Json:
        player = Player(ids.new_id(), name, bot, caller.now)
        work = store.begin()
        work.players.save(None, player)
        issued = _issue(work, player.id, None, caller.now)
        work.commit()
        return profile(player) | {"token": issued["token"]}

    return retrying(attempt)


def edit(store: Store, player_id: str, changes: dict[str, Any]) -> Player:
    def attempt() -> Player:
        player = find(store, player_id)
        edited = player._replace(**changes)
        work = store.begin()
        work.players.save(player, edited)
        work.commit()
        return edited

    return retrying(attempt)


def delete(store: Store, player_id: str) -> None:
    """Games hold only ids, so the name is gone from all of them with the player's record."""

    def attempt() -> None:
        player = find(store, player_id)
        work = store.begin()
        work.players.remove(player, store.players.tokens_of(player_id))
        for other, relation in store.friends.all_ties(player_id):
            work.friends.change(player_id, other, relation, None)
        work.commit()

    _leave_all(store, player_id)  # first, while the token still works for another try
    retrying(attempt)
    with suppress(Unavailable):
        _leave_all(store, player_id)  # a seat taken meanwhile from another device


def list_tokens(store: Store, caller: Caller, request: PageRequest) -> Page[Json]:
    by_age = {f"{each.created_at:x}{each.id}": each for each in store.players.tokens_of(caller.id)}
    rest = sorted(cursor for cursor in by_age if cursor > (request.cursor or ""))
    shown = rest[: request.limit]
    items = [_token(by_age[cursor], in_use=caller.credentials.token_hash) for cursor in shown]
    return Page(items, shown[-1] if len(rest) > len(shown) else None)


def add_token(store: Store, caller: Caller, label: str | None) -> Json:
    quotas.require_room_or_refuse(store)

    def attempt() -> Json:
        work = store.begin()
        work.players.touch(find(store, caller.id))
        work.players.require_token(caller.credentials.token_hash)
        issued = _issue(work, caller.id, label, caller.now)
        work.commit()
        return issued

    return retrying(attempt)


def revoke_token(store: Store, caller: Caller, token_id: str) -> None:
    owned = {token.id: token for token in store.players.tokens_of(caller.id)}
    if token_id not in owned:
        raise Refusal(Why.NO_SUCH_TOKEN)
    work = store.begin()
    work.players.revoke_token(caller.id, owned[token_id])
    work.commit()


def _issue(work: UnitOfWork, player_id: str, label: str | None, now: int) -> Json:
    secret = ids.new_token()
    token = Token(ids.new_id(), ids.hash_token(secret), label, now)
    work.players.add_token(player_id, token)
    return _token(token, in_use="") | {"token": secret}


def _token(token: Token, in_use: str) -> Json:
    return {
        "id": token.id,
        "label": token.label,
        "created_at": timestamp(token.created_at),
        "current": token.hash == in_use,
    }


def _leave_all(store: Store, player_id: str) -> None:
    def leave(table: Table, now: int) -> Change:
        seat = table.seat_of(player_id)
        return Change(table) if seat is None else lobby.leave(table, seat, now)

    for snapshot in store.games.all_open(player_id):
        commits.update(store, snapshot, leave)
