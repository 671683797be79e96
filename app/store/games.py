"""Reading and writing games, and the lists that they appear in."""

from collections.abc import Iterable, Sequence
from itertools import compress
from time import monotonic
from typing import Any, Literal

from app.domain.events import RematchOpened
from app.domain.lifetimes import lifetime_of
from app.domain.rules.errors import Refusal
from app.domain.scoring import CountedResult
from app.domain.table import OPEN_STATUSES, STATUSES, Change, Status, Table
from app.store import quick, site_games
from app.store.errors import Unreadable
from app.store.formats import codec
from app.store.pages import Page, PageRequest
from app.store.redis import keys
from app.store.redis.batch import Batch, Listings
from app.store.redis.client import Client
from app.store.redis.paging import by_age, id_in, page_of
from app.store.redis.scripts import Script
from app.store.redis.waking import READ_AGAIN
from app.store.snapshot import Snapshot, read_snapshot

_LOAD = Script("load", uses=["time", "games"], even_if_full=True)

Action = Literal["left", "rematch", "wish", "reaction"]
"""What a player may do only a limited number of times at one table."""


class Games:
    def __init__(self, client: Client) -> None:
        self._client = client

    def load(self, game_id: str, since: int | None = None) -> Snapshot | None:
        """The game, and its events after the version `since` if that is given."""
        read_at = monotonic()
        now, (reply,) = self._client.run(
            _LOAD, keys.of_game(game_id), [-1 if since is None else since], repeatable=True
        )
        return read_snapshot(game_id, reply, now, read_at)

    def public(
        self,
        site: str | None,
        statuses: Sequence[Status],
        request: PageRequest,
        *,
        extra_cards: bool,
    ) -> Page[Snapshot]:
        lists = [keys.public_games(site, status) for status in statuses]
        if extra_cards:
            lists += [keys.public_games(site, status, extra_cards=True) for status in statuses]
        return self._page(lists, request)

    def of_site(
        self, site: str, request: PageRequest, wanted: site_games.GameFilter | None = None
    ) -> Page[Snapshot]:
        lists = site_games.lists_for(site, wanted) if wanted else [keys.site_games(site)]
        return self._page(lists, request)

    def of_player(
        self, player: str, statuses: Sequence[Status], request: PageRequest
    ) -> Page[Snapshot]:
        return self._page([keys.games_of(player, status) for status in statuses], request)

    def of_tournament(
        self,
        tournament_id: str,
        rounds: Iterable[int],
        statuses: Sequence[Status],
        request: PageRequest,
    ) -> Page[Snapshot]:
        lists = {
            keys.tournament_games(tournament_id, number, is_open=status in OPEN_STATUSES)
            for number in rounds
            for status in statuses
        }
        return self._page(list(lists), request)

    def inviting(self, player: str, request: PageRequest) -> Page[Snapshot]:
        return self._page([keys.invitations(player)], request)

    def all_open(self, player: str) -> list[Snapshot]:
        return self._load_listed(self._client.execute("ZRANGE", keys.open_games(player), 0, -1))

    def all_waiting(self, player: str) -> list[Snapshot]:
        """The player's tables that have not been dealt."""
        members = self._client.execute("ZRANGE", keys.games_of(player, "lobby"), 0, -1)
        return self._load_listed(members)

    def count_open(self, player: str) -> int:
        return int(self._client.execute("ZCARD", keys.open_games(player)))

    def existing(self, game_ids: Sequence[str]) -> set[str]:
        found = self._client.pipeline([("EXISTS", keys.game(each)) for each in game_ids])
        return set(compress(game_ids, found))

    def load_all(self, game_ids: Sequence[str]) -> list[Snapshot]:
        """The games that exist and can be read. The others are left out."""
        return [game for game in self.load_each(game_ids) if isinstance(game, Snapshot)]

    def load_each(
        self, game_ids: Sequence[str], since: int | None = None
    ) -> list[Snapshot | Unreadable | None]:
        """For each id: the game, why it cannot be read, or None if it does not exist."""
        read_at = monotonic()
        key_names = [key for game_id in game_ids for key in keys.of_game(game_id)]
        now, replies = self._client.run(_LOAD, key_names, [-1 if since is None else since])
        return [_decoded(*each, now, read_at) for each in zip(game_ids, replies, strict=True)]

    def rematch_asker(self, table: Table) -> int:
        """The seat that made the table's latest offer of a rematch."""
        assert table.rematch is not None
        if table.rematch.by is not None:
            return table.rematch.by
        # Format 1 stored the seat only in the offer's event.
        game = self.load(table.id, since=0)
        events = reversed(game.events if game else ())
        return next((each.seat for each, _ in events if isinstance(each, RematchOpened)), 0)

    def _page(self, lists: list[str], request: PageRequest) -> Page[Snapshot]:
        """Newest first. A game may have changed since its list was read."""
        members, cursor = page_of(self._client, lists, request)
        return Page(self._load_listed(members), cursor)

    def _load_listed(self, members: Sequence[str]) -> list[Snapshot]:
        return self.load_all(list(map(id_in, members)))


class GameWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._expected: set[tuple[str, int]] = set()

    def expect_unchanged(self, table: Table) -> None:
        if (table.id, table.version) not in self._expected:
            self._expected.add((table.id, table.version))
            self._batch.expect("HGET", keys.game(table.id), "version", reply=table.version)

    def require_fewer_open(self, player: str, limit: int, otherwise: Refusal) -> None:
        self._batch.require_below(limit, "ZCARD", keys.open_games(player), otherwise=otherwise)

    def count_action(self, table: Table, player: str, action: Action) -> None:
        self._batch.write("HINCRBY", keys.game(table.id), f"{action}:{player}", 1)

    def require_actions_below(
        self, table: Table, player: str, action: Action, limit: int, otherwise: Refusal
    ) -> None:
        field = f"{action}:{player}"
        self._batch.require_below(limit, "HGET", keys.game(table.id), field, otherwise=otherwise)

    def save(self, before: Table | None, change: Change) -> None:
        """Store a change, provided that the game is still as it was before, and announce it."""
        batch, table = self._batch, change.table
        key = keys.game(table.id)
        if before is None:
            batch.expect("EXISTS", key, reply=0)
            batch.expect("EXISTS", keys.code(table.terms.site, table.code), reply=0)
            batch.write("SET", keys.code(table.terms.site, table.code), table.id)
        else:
            self.expect_unchanged(before)
        batch.set_fields(
            key,
            format=codec.FORMAT,
            version=table.version,
            players=" ".join(table.players),
            state=codec.write_table(table),
        )
        batch.write("RPUSH", keys.events(table.id), *map(codec.write_event, change.timed_events))
        if before is None or not before.status == table.status == "playing":
            batch.relist(_listings(before) if before else {}, _listings(table))
        if before is None or lifetime_of(before) != lifetime_of(table):
            batch.write("ZADD", keys.expiry(lifetime_of(table)), table.updated_at, table.id)
            if before:
                batch.write("ZREM", keys.expiry(lifetime_of(before)), table.id)
        batch.write("PUBLISH", key, table.version)

    def mark_counted(self, table: Table, result: CountedResult) -> None:
        """Only one commit can do this, so a result is counted once."""
        self.expect_unchanged(table)
        self._batch.expect("HGET", keys.game(table.id), "recorded", reply="")
        self._batch.set_fields(keys.game(table.id), recorded=codec.write_counted_result(result))

    def replace_counted(self, game: Snapshot, result: CountedResult) -> None:
        """Change a counted result. It is a `Conflict` if it has been counted since it was read."""
        key = keys.game(game.table.id)
        self._batch.expect("HEXISTS", key, "recorded", reply=int(game.counted is not None))
        if game.counted is not None:
            self._batch.set_fields(key, recorded=codec.write_counted_result(result))

    def compress(self, table: Table) -> None:
        """Compress an ended game's events. Any that come later go into a new list."""
        key, events = keys.of_game(table.id)
        self.expect_unchanged(table)
        texts = self._batch.client.execute("LRANGE", events, 0, -1)
        if len(texts) == table.version:  # otherwise they are compressed already
            self._batch.set_fields(
                key,
                format=codec.FORMAT,
                state=codec.write_table(table),
                packed=codec.pack_events(texts),
                packed_count=len(texts),
            )
            self._batch.delete(events)

    def remove(self, table: Table) -> None:
        self.expect_unchanged(table)
        self._batch.delete(*keys.of_game(table.id), keys.code(table.terms.site, table.code))
        self._batch.write("ZREM", keys.expiry(lifetime_of(table)), table.id)
        self._batch.relist(_listings(table), {})
        self.wake_waiters(table)

    def relist(self, table: Table) -> None:
        """Put the game on every list that it belongs on, without changing it."""
        member = by_age(table.created_at, table.id)
        # An older server may have changed the status since the site's lists were first written.
        stale = {
            key
            for status in STATUSES
            for key in site_games.lists_with(table._replace(status=status))
        }
        self._batch.relist({(key, member): -1 for key in stale}, _listings(table))

    def wake_waiters(self, table: Table) -> None:
        """Make the requests that wait on this game read it again, though it has no new version."""
        self._batch.write("PUBLISH", keys.game(table.id), READ_AGAIN)


def _decoded(game_id: str, reply: Any, now: int, read_at: float) -> Snapshot | Unreadable | None:
    try:
        game = read_snapshot(game_id, reply, now, read_at)
        return game if game and game.table else None  # decoding the table shows any damage
    except Unreadable as error:
        return error


def _listings(table: Table) -> Listings:
    site = table.terms.site
    lists = [keys.games_of(player, table.status) for player in table.players]
    lists += site_games.lists_with(table)
    lists += [keys.invitations(guest) for guest, _ in table.invitations]
    if not table.has_ended:
        lists += [keys.open_games(player) for player in table.players]
    if round_ := table.terms.round:  # it is not on the public lists, which a round could flood
        lists.append(
            keys.tournament_games(round_.tournament_id, round_.number, is_open=not table.has_ended)
        )
    elif table.terms.public and not table.terms.rematch_of:
        lists.append(
            keys.public_games(site, table.status, extra_cards=table.terms.rules.has_extra_cards)
        )
    if table.waits_in_quick_match:
        lists += quick.lists_with(table)
    member = by_age(table.created_at, table.id)
    return {(key, member): 0 for key in lists}
