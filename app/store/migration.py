"""Brings the keys that an earlier release left behind up to date.

Games and players are not rewritten here, since `formats/codec.py` upgrades each one as it is read.
But earlier releases kept their background work in other keys, lacked some lists, and stored sites'
external ids in their feeds.

Old API servers may go on writing for a while during an upgrade. So the migration ends only when
nothing old has turned up for ten minutes, and one last scan has been made after that.
"""

from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import orjson

from app.domain.rules.options import PRESETS
from app.domain.tasks import Task
from app.store.errors import Unreadable
from app.store.feed import feed_keys
from app.store.formats import codec
from app.store.games import Games
from app.store.history import HistoryWriter
from app.store.jobs import Jobs
from app.store.players import Players, PlayerWriter
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client
from app.store.redis.paging import numbered_items
from app.store.tasks import HOUSEKEEPING, Share, TaskWriter
from app.store.webhooks import webhook_task

_QUIET_MS = 600_000
_WATCH_EVERY_MS = 250
_TASKS_PER_STEP = 200
_KEYS_PER_STEP = 400
_FEED_ITEMS_PER_STEP = 100
_GAMES_WORTH_PACKING = 10
_NO_PLAYER = "deleted"  # an id that no player has, so that the item reads as erased

_FORMAT_1_DUE = "palace:due"
_FORMAT_1_JOB_QUEUES = ("palace-urgent", "palace-turns", "palace-slow")
_FORMAT_1_QUICK_LISTS = [keys.quick_table(None, each, n) for each in PRESETS for n in range(2, 6)]
_FORMAT_2_WEBHOOKS = "palace:webhooks"
_FORMAT_2_SHARES = ("palace:shares:quick", "palace:shares:slow")
_OLD_QUEUES = (
    "palace:ready:quick",
    "palace:ready:slow",
    "palace:timers",
    "palace:adopted",
    _FORMAT_2_WEBHOOKS,
    _FORMAT_1_DUE,
)


class _Progress(NamedTuple):
    cursor: int = 0  # of the scan over all keys; 0 between scans
    scan_began_at: int | None = None  # None before the first scan
    quiet_at: int = 0  # when no old server is left, unless something old turns up before then


class Migration:
    def __init__(self, client: Client) -> None:
        self._client = client

    def is_needed(self) -> bool:
        reads = [("GET", keys.FORMAT), ("EXISTS", *_OLD_QUEUES)]
        migrated_to, old_queues = self._client.pipeline(reads)
        return int(migrated_to or 0) < int(codec.FORMAT) or bool(old_queues)


class MigrationWriter:
    def __init__(self, batch: Batch, jobs: Jobs) -> None:
        self._batch, self._client, self._jobs = batch, batch.client, jobs

    def step(self, now: int) -> int | None:
        """Do a bounded part. Returns when the next step is due, or None if this was the last."""
        stored = self._client.execute("GET", keys.MIGRATION)
        progress = _Progress(*orjson.loads(stored)) if stored else _Progress()
        if has_moved_tasks := self._move_tasks():
            progress = progress._replace(quiet_at=now + _QUIET_MS)
        if progress.cursor or progress.scan_began_at is None or now >= progress.quiet_at:
            progress = self._scan(progress, now)
        if not progress.cursor and (progress.scan_began_at or 0) >= progress.quiet_at:
            self._batch.delete(keys.MIGRATION)
            self._batch.write("SET", keys.FORMAT, codec.FORMAT)
            return None
        self._batch.write("SET", keys.MIGRATION, orjson.dumps(tuple(progress)))
        return now if progress.cursor or has_moved_tasks else now + _WATCH_EVERY_MS

    def convert_feed(self, site_id: str) -> bool:
        """Replace the external ids in some feed items with player ids. True if more are left."""
        done = int(self._client.execute("HGET", keys.site(site_id), "feed_migrated") or 0)
        *_, texts = numbered_items(self._client, feed_keys(site_id), done, _FEED_ITEMS_PER_STEP)
        if not texts:
            return False
        find = cache(partial(Players(self._client).by_external_id, site_id))

        def player_id(external_id: str | None, at: int) -> str | None:
            # A player who was made after the item is another person, who has been given that id.
            player = find(external_id) if external_id else None
            return player.id if player and player.created_at <= at else None

        for number, text in texts.items():
            if type(item := orjson.loads(text)) is dict:
                owner = None
                if "external_id" in item:
                    owner = player_id(item.pop("external_id"), item["at"]) or _NO_PLAYER
                for seat in item.get("seats", ()):
                    seat["player"] = player_id(seat.pop("external_id"), item["at"])
                converted = codec.write_feed_item(owner, item)
                self._batch.step("replace_in_feed", feed_keys(site_id), number, converted)
        self._batch.expect("EXISTS", keys.site(site_id), reply=1)
        self._batch.set_fields(keys.site(site_id), feed_migrated=max(texts))
        return True

    def _move_tasks(self) -> bool:
        """Turn some members of the old queues into tasks. Returns whether there were any."""
        tasks = TaskWriter(self._batch)
        reads = [("ZRANGE", queue, 0, _TASKS_PER_STEP - 1) for queue in _OLD_QUEUES]
        found = dict(zip(_OLD_QUEUES, self._client.pipeline(reads), strict=True))
        for queue, members in found.items():
            for member in members:
                self._batch.write("ZREM", queue, member)
                tasks.schedule(*_task_for(queue, member))
        if found[_FORMAT_1_DUE]:
            self._jobs.delete_queues(_FORMAT_1_JOB_QUEUES)
        if any(found.values()):  # `replan` puts the waiting tables on today's lists
            self._batch.delete(*_FORMAT_1_QUICK_LISTS, *_FORMAT_2_SHARES)
        return any(found.values())

    def _scan(self, progress: _Progress, now: int) -> _Progress:
        if not progress.cursor:
            progress = progress._replace(scan_began_at=now)
        cursor, found = self._client.execute(
            "SCAN", progress.cursor, "MATCH", keys.ALL, "COUNT", _KEYS_PER_STEP
        )
        self._list_site_games(_ids_in(found, keys.game("")))
        for site_id in _ids_in(found, keys.site("")):
            TaskWriter(self._batch).ensure(Task("migrate_feed", site_id), HOUSEKEEPING)
        if self._upgrade_players(_ids_in(found, keys.player(""))) and not progress.quiet_at:
            progress = progress._replace(quiet_at=now + _QUIET_MS)
        return progress._replace(cursor=int(cursor))

    def _list_site_games(self, game_ids: list[str]) -> None:
        for game in Games(self._client).load_all(game_ids):
            if game.table.terms.site:
                TaskWriter(self._batch).ensure(Task("replan", game.table.id), HOUSEKEEPING)

    def _upgrade_players(self, player_ids: list[str]) -> bool:
        """List the players of format 1, and compress the results of those of format 2.

        Returns whether any of them is in an old format.
        """
        stored = self._client.pipeline(
            [("HMGET", keys.player(each), "format", "state") for each in player_ids]
        )
        for stored_format, state in stored:
            with suppress(Unreadable):
                player = codec.read_player(state, stored_format or "")
                if player.settles_by_games_alone:
                    PlayerWriter(self._batch).relist(player)
                if stored_format == "2" and player.games >= _GAMES_WORTH_PACKING:
                    HistoryWriter(self._batch).edit_results(player.id, lambda unchanged: unchanged)
        return any(stored_format in ("1", "2") for stored_format, _ in stored)


def _ids_in(key_names: list[str], prefix: str) -> list[str]:
    return [key.removeprefix(prefix) for key in key_names if key.startswith(prefix)]


def _task_for(queue: str, member: str) -> tuple[Task, Share]:
    """The old queues held ids of sites, ids of games, and names such as `GAME:hint:SEAT`."""
    match member.split(":"):
        case [site_id] if queue == _FORMAT_2_WEBHOOKS:
            return webhook_task(site_id)
        case [game_id, "hint" | "review" as kind, seat]:
            task = Task("hint" if kind == "hint" else "review", game_id, int(seat))
            return task, HOUSEKEEPING._replace(lane="slow")
        case _:
            return Task("replan", member), HOUSEKEEPING
