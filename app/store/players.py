"""Players, their tokens, and their places on the top lists."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from app.domain.player import Player
from app.store import codec, keys
from app.store.database import Database
from app.store.transaction import Listings, Transaction

_WEEK_KEPT_SECONDS = 8 * 86_400


class Token(NamedTuple):
    id: str
    hash: str
    label: str | None
    created_at: int


def load(db: Database, player_ids: Sequence[str]) -> dict[str, Player]:
    """Those of the players that exist."""
    replies = db.ask(*(("HMGET", keys.player(each), "format", "state") for each in player_ids))
    found = {}
    for player_id, (stored_format, state) in zip(player_ids, replies, strict=True):
        if stored_format:
            codec.require_format(stored_format)
            found[player_id] = Player(**orjson.loads(state))
    return found


def expect_unchanged(transaction: Transaction, player: Player) -> None:
    transaction.expect(player.revision, "HGET", keys.player(player.id), "revision")


def save(transaction: Transaction, before: Player | None, player: Player) -> None:
    key = keys.player(player.id)
    if before is None:
        transaction.expect(0, "EXISTS", key)
    else:
        expect_unchanged(transaction, before)
    player = player._replace(revision=player.revision + 1)
    transaction.do(
        *("HSET", key, "format", codec.FORMAT, "revision", player.revision),
        *("name", player.name, "state", orjson.dumps(player._asdict())),
    )
    listings = _listings(player)
    transaction.relist(_listings(before) if before else {}, listings)
    for board, _ in listings:
        if f":{player.week}:" in board:
            transaction.do("EXPIRE", board, _WEEK_KEPT_SECONDS, "NX")


def remove(transaction: Transaction, player: Player, tokens: Sequence[Token]) -> None:
    expect_unchanged(transaction, player)
    transaction.relist(_listings(player), {})
    transaction.do("DEL", keys.player(player.id), keys.tokens(player.id), keys.inbox(player.id))
    for token in tokens:
        transaction.do("DEL", keys.token(token.hash))


def tokens_of(db: Database, player_id: str) -> list[Token]:
    return [Token(**orjson.loads(text)) for text in db.one("HVALS", keys.tokens(player_id))]


def add_token(transaction: Transaction, player_id: str, token: Token) -> None:
    transaction.do("HSET", keys.tokens(player_id), token.id, orjson.dumps(token._asdict()))
    transaction.do("SET", keys.token(token.hash), player_id)


def revoke_token(transaction: Transaction, player_id: str, token: Token) -> None:
    transaction.do("HDEL", keys.tokens(player_id), token.id)
    transaction.do("DEL", keys.token(token.hash))


def board_page(
    db: Database, board: str, start: int, count: int, caller: str | None
) -> tuple[list[str], int | None]:
    """Player ids from the best down, and how many stand above the caller."""
    ids, above = db.ask(
        ("ZRANGE", board, start, start + count - 1, "REV"), ("ZREVRANK", board, caller or "")
    )
    return ids, above


def _listings(player: Player) -> Listings:
    scores = {}
    if player.xp:
        scores["xp", "all"] = player.xp
    if player.week_xp:
        scores["xp", player.week] = player.week_xp
    if player.rated_games:
        scores["rating", "all"] = player.rating
    if player.week_rated_games:
        scores["rating", player.week] = player.rating
    return {
        (keys.board(by, period, who), player.id): score
        for (by, period), score in scores.items()
        for who in ("everyone", "bots" if player.bot else "people")
    }
