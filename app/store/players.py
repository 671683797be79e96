"""Players, their tokens, and their places on the top lists."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import orjson

from app.domain.errors import Why
from app.domain.player import Named, Player
from app.domain.rules.errors import Refusal
from app.store.formats import codec, records
from app.store.pages import Page, PageRequest
from app.store.redis import keys
from app.store.redis.batch import Batch, Listings
from app.store.redis.client import Client
from app.store.redis.paging import by_age, id_in, page_of

MAX_TOKENS = 50

_WEEK_KEPT_SECONDS = 8 * 86_400
_WHO = {None: "everyone", True: "bots", False: "people"}


class Token(NamedTuple):
    id: str
    hash: str
    label: str | None
    created_at: int
    expires_at: int | None = None


class TopList(NamedTuple):
    site: str | None
    by: str  # "xp" or "rating"
    week: str | None  # None for all time
    bot: bool | None  # None for everyone
    settled: bool = False  # without the provisional players


class Players:
    def __init__(self, client: Client) -> None:
        self._client = client

    def load(self, player_ids: Sequence[str]) -> dict[str, Player]:
        """The players by id. Those that do not exist are left out."""
        reads = [("HMGET", keys.player(each), "format", "state") for each in player_ids]
        found = {}
        for stored_format, state in self._client.pipeline(reads):
            if stored_format:
                player = codec.read_player(state, stored_format)
                found[player.id] = player
        return found

    def by_external_id(self, site: str, external_id: str) -> Player | None:
        found = self._client.execute("HGET", keys.external_ids(site), keys.digest(external_id))
        return self.load([found]).get(found) if found else None

    def of_site(self, site: str, request: PageRequest) -> Page[Player]:
        members, cursor = page_of(self._client, [keys.site_players(site)], request)
        return Page(list(self.load([id_in(member) for member in members]).values()), cursor)

    def names(self, player_ids: Iterable[str]) -> dict[str, Named]:
        found = self.load(list(set(player_ids))).values()
        return {each.id: Named(each.name, each.bot) for each in found}

    def external_ids(self, player_ids: Iterable[str]) -> dict[str, str]:
        """By player id. A deleted player has none."""
        ids = list(set(player_ids))
        found = self._client.pipeline([("HGET", keys.player(each), "external") for each in ids])
        return {each: orjson.loads(text) for each, text in zip(ids, found, strict=True) if text}

    def count(self) -> int:
        return int(self._client.execute("SCARD", keys.PLAYERS))

    def tokens_of(self, player_id: str) -> list[Token]:
        texts = self._client.execute("HVALS", keys.tokens(player_id))
        return [Token(**orjson.loads(text)) for text in texts]

    def ranked(
        self, top_list: TopList, start: int, count: int, caller: str | None
    ) -> tuple[list[str], int | None]:
        """Player ids from the best down, and how many stand above the caller."""
        key = _key(top_list)
        ids, above = self._client.pipeline(
            [("ZRANGE", key, start, start + count - 1, "REV"), ("ZREVRANK", key, caller or "")]
        )
        return ids, above


class PlayerWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def require_may_play(self, player_id: str, *, if_deleted: Refusal, if_banned: Refusal) -> None:
        self._batch.require(keys.player(player_id), if_deleted)
        self._batch.require_below(1, "HGET", keys.player(player_id), "banned", otherwise=if_banned)

    def expect_may_play(self, player_id: str) -> None:
        """It is a `Conflict` if the player has been deleted or banned."""
        self._batch.expect("EXISTS", keys.player(player_id), reply=1)
        self._batch.step("below", [keys.player(player_id)], 1, "HGET", "banned")

    def require_token(self, token_hash: str) -> None:
        self._batch.require(keys.token(token_hash), Refusal(Why.TOKEN_UNKNOWN))

    def save(self, before: Player | None, player: Player) -> None:
        """The commit raises `Conflict` if the player has changed since `before` was read."""
        batch, key = self._batch, keys.player(player.id)
        if before is None:
            batch.expect("EXISTS", key, reply=0)
            batch.write("SADD", keys.PLAYERS, player.id)
            if player.site and player.external_id:
                index, field = keys.external_ids(player.site), keys.digest(player.external_id)
                batch.expect("HEXISTS", index, field, reply=0)
                batch.write("HSET", index, field, player.id)
                batch.set_fields(key, site=player.site, external=orjson.dumps(player.external_id))
        else:
            self.expect_unchanged(before)
        player = player._replace(revision=player.revision + 1)
        batch.set_fields(
            key,
            format=codec.FORMAT,
            revision=player.revision,
            name=player.name,
            bot=int(player.bot),
            open_list=_open_list(player) or "",
            state=codec.write_player(player),
        )
        if before and before.banned != player.banned:
            batch.set_fields(key, banned=int(player.banned))
            batch.write("PUBLISH", keys.REVOKED, player.id)
        self._update_listings(before, player)

    def relist(self, player: Player) -> None:
        """Put the player on every list that they belong on, without changing their record."""
        self.expect_unchanged(player)
        self._batch.write("SADD", keys.PLAYERS, player.id)
        self._update_listings(None, player)

    def touch(self, player: Player) -> None:
        """Raise the player's revision, so that any commit based on an earlier read conflicts.

        A deletion that is under way then starts again, and sees what this commit has added.
        """
        self.save(player, player)

    def remove(self, player: Player, tokens: Sequence[Token]) -> None:
        self.expect_unchanged(player)
        self._batch.relist(_listings(player), {})
        self._batch.write("SREM", keys.PLAYERS, player.id)
        self._batch.delete(*keys.of_player(player.id), *[keys.token(each.hash) for each in tokens])
        if player.site and player.external_id:
            index = keys.external_ids(player.site)
            self._batch.write("HDEL", index, keys.digest(player.external_id))
        self._batch.write("PUBLISH", keys.REVOKED, player.id)

    def add_token(self, player_id: str, token: Token) -> None:
        expiry = ("PXAT", token.expires_at) if token.expires_at else ()
        self._batch.write("HSET", keys.tokens(player_id), token.id, records.dumps(token))
        self._batch.write("SET", keys.token(token.hash), player_id, *expiry)

    def add_expiring_token(self, player_id: str, token: Token, others: Sequence[Token]) -> None:
        """`others` are the player's other tokens. The list of them expires with the last one."""
        own, last = keys.tokens(player_id), max(each.expires_at or 0 for each in (token, *others))
        self._batch.write("HSET", own, token.id, records.dumps(token))
        self._batch.write("PEXPIREAT", own, last)
        self._batch.write("SET", keys.token(token.hash), player_id, "PXAT", token.expires_at or 0)

    def revoke_token(self, player_id: str, token: Token) -> None:
        self._batch.write("HDEL", keys.tokens(player_id), token.id)
        self._batch.delete(keys.token(token.hash))
        self._batch.write("PUBLISH", keys.REVOKED, player_id)

    def _update_listings(self, before: Player | None, player: Player) -> None:
        self._batch.relist(_listings(before) if before else {}, _listings(player))
        for top_list in _scores(player):
            if top_list.week:
                self._batch.write("EXPIRE", _key(top_list), _WEEK_KEPT_SECONDS, "NX")

    def expect_unchanged(self, player: Player) -> None:
        self._batch.expect("HGET", keys.player(player.id), "revision", reply=player.revision)


def _key(top_list: TopList) -> str:
    return keys.board(
        top_list.site,
        top_list.by,
        top_list.week or "all",
        _WHO[top_list.bot] + ":settled" * top_list.settled,
    )


def _scores(player: Player) -> dict[TopList, int]:
    standings = [
        ("xp", None, player.xp, player.xp),
        ("xp", player.week, player.week_xp, player.week_xp),
        ("rating", None, player.rated_games, player.rating),
        ("rating", player.week, player.week_rated_games, player.rating),
    ]
    return {
        TopList(player.site, by, week, bot, settled): score
        for by, week, is_listed, score in standings
        for bot in (None, player.is_listed_as_bot)
        for settled in {False, not player.is_provisional}
        if is_listed and not player.banned
    }


def _listings(player: Player) -> Listings:
    listings = {(_key(each), player.id): score for each, score in _scores(player).items()}
    if player.site:
        listings[keys.site_players(player.site), by_age(player.created_at, player.id)] = 0
    if open_list := _open_list(player):
        listings[open_list, player.id] = 0
    return listings


def _open_list(player: Player) -> str | None:
    if not player.open_to_invitations or player.banned:
        return None
    return keys.open_to_invitations(player.site, _WHO[player.bot])
