"""Players and their tokens."""

from contextlib import suppress
from typing import Any

from app.domain import lobby
from app.domain.player import Player
from app.domain.refusal import Refusal
from app.domain.table import Change, Table
from app.service import chance, commits
from app.service.palace import Palace, retrying
from app.service.views import Json, timestamp
from app.store import friends, games, gate, keys, players
from app.store.database import Unavailable
from app.store.gate import Caller
from app.store.paging import PageRequest
from app.store.players import Token
from app.store.transaction import Transaction

MAX_TOKENS = 50


def profile(player: Player) -> Json:
    return {
        "id": player.id,
        "name": player.name,
        "bot": player.bot,
        "created_at": timestamp(player.created_at),
        "xp": player.xp,
        "wins": player.wins,
        "games": player.games,
        "rating": player.rating,
        "rated_games": player.rated_games,
    }


def find(palace: Palace, player_id: str) -> Player:
    if player := players.load(palace.db, [player_id]).get(player_id):
        return player
    raise Refusal("not_found", "There is no such player.")


def register(palace: Palace, caller: Caller, name: str, bot: bool) -> Json:
    gate.count_registration(palace.db, caller.address)

    def attempt() -> Json:
        player = Player(chance.new_id(), name, bot, caller.now)
        transaction = Transaction(palace.db)
        players.save(transaction, None, player)
        issued = _issue(transaction, player.id, None, caller.now)
        transaction.commit()
        return profile(player) | {"token": issued["token"]}

    return retrying(attempt)


def edit(palace: Palace, caller: Caller, changes: dict[str, Any]) -> Json:
    def attempt() -> Json:
        player = find(palace, caller.id)
        edited = player._replace(**changes)
        transaction = Transaction(palace.db)
        players.save(transaction, player, edited)
        transaction.commit()
        return profile(edited)

    return retrying(attempt)


def delete(palace: Palace, caller: Caller) -> None:
    """Games hold only ids, so the name is gone from all of them with the player's record."""

    def attempt() -> None:
        player = find(palace, caller.id)
        transaction = Transaction(palace.db)
        players.remove(transaction, player, players.tokens_of(palace.db, player.id))
        for other, relation in friends.all_ties(palace.db, player.id):
            friends.change(transaction, player.id, other, relation, None)
        transaction.commit()

    _leave_all(palace, caller.id)  # first, while the token still works for another try
    retrying(attempt)
    with suppress(Unavailable):
        _leave_all(palace, caller.id)  # a seat taken meanwhile from another device


def list_tokens(palace: Palace, caller: Caller, request: PageRequest) -> Json:
    by_age = {
        f"{each.created_at:x}{each.id}": each for each in players.tokens_of(palace.db, caller.id)
    }
    rest = sorted(cursor for cursor in by_age if cursor > (request.cursor or ""))
    shown = rest[: request.limit]
    return {
        "items": [_token(by_age[cursor], caller.token_hash) for cursor in shown],
        "next": shown[-1] if len(rest) > len(shown) else None,
    }


def add_token(palace: Palace, caller: Caller, label: str | None) -> Json:
    def attempt() -> Json:
        player = find(palace, caller.id)
        transaction = Transaction(palace.db)
        players.save(transaction, player, player)  # so that a deletion cannot miss this token
        transaction.require(keys.token(caller.token_hash), gate.revoked())
        full = Refusal("limit_reached", f"You have {MAX_TOKENS} tokens; revoke one first.")
        transaction.cap(MAX_TOKENS, full, "HLEN", keys.tokens(player.id))
        issued = _issue(transaction, player.id, label, caller.now)
        transaction.commit()
        return issued

    return retrying(attempt)


def revoke_token(palace: Palace, caller: Caller, token_id: str) -> None:
    owned = {token.id: token for token in players.tokens_of(palace.db, caller.id)}
    if token_id not in owned:
        raise Refusal("not_found", "You have no token with this id.")
    transaction = Transaction(palace.db)
    players.revoke_token(transaction, caller.id, owned[token_id])
    transaction.commit()


def _issue(transaction: Transaction, player_id: str, label: str | None, now: int) -> Json:
    secret = chance.new_token()
    token = Token(chance.new_id(), chance.hash_token(secret), label, now)
    players.add_token(transaction, player_id, token)
    return _token(token, in_use="") | {"token": secret}


def _token(token: Token, in_use: str) -> Json:
    return {
        "id": token.id,
        "label": token.label,
        "created_at": timestamp(token.created_at),
        "current": token.hash == in_use,
    }


def _leave_all(palace: Palace, player_id: str) -> None:
    def leave(table: Table, now: int) -> Change:
        seat = table.seat_of(player_id)
        return Change(table) if seat is None else lobby.leave(table, seat, now)

    members = palace.db.one("ZRANGE", keys.open_games(player_id), 0, -1)
    for snapshot in games.load_listed(palace.db, members):
        commits.update(palace, snapshot, leave)
