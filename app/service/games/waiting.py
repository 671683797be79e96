"""Waiting for a game to change."""

from collections.abc import Callable
from dataclasses import replace

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.service.games import commits
from app.service.games.access import visible_or_moved
from app.service.long_poll import Wait, Watch
from app.store import Store
from app.store.auth import Caller
from app.store.snapshot import Snapshot
from app.store.subscriptions import game_topic


def wait_for_game(
    store: Store, caller: Caller, game: Snapshot, wait: Wait, is_over: Callable[[Snapshot], bool]
) -> Snapshot:
    """The game when the wait is over, with the new events added to those that it had."""
    if not wait.seconds or is_over(game):
        return game
    ends_at = wait.ends_at()
    with Watch(store, caller, game_topic(game.id), wait.on_disconnect) as watch:
        while new := read_next(store, caller, watch, game, ends_at):
            if new.id != game.id:  # quick match has moved the caller to another table
                return commits.load(store, new.id, since=game.since)
            if game.events:  # `new` is shared with other requests, so it must not be changed
                new = replace(new, events=game.events + new.events_after(game.version))
            if is_over(game := new):
                break
    return game


def read_next(
    store: Store, caller: Caller, watch: Watch, old: Snapshot, ends_at: float
) -> Snapshot | None:
    """The game after its next change, with the events since `old`. None if the wait is over."""
    new = watch.read_next(
        old, old.version, lambda: commits.load(store, old.id, old.version), ends_at
    )
    if new and new.version < old.version:  # a failover has lost the latest changes
        raise Refusal(Why.GAME_CURSOR_AHEAD, version=new.version, since=old.version)
    # The caller's seat may have been freed, which hides a private game from them.
    return new and visible_or_moved(store, old.id, new, caller)
