"""Waiting until a game has reached some state."""

from collections.abc import Callable

from app.service.games.access import visible, with_events
from app.service.long_poll import LongPoll, Wait, wait_until
from app.store import Store
from app.store.auth import Caller
from app.store.snapshot import Snapshot


def wait_for_game(
    store: Store, caller: Caller, game: Snapshot, wait: Wait, is_over: Callable[[Snapshot], bool]
) -> Snapshot:
    """The game when the wait is over, with the new events added to those that it had."""
    if not wait.seconds:
        return game
    game_id = game.table.id

    def is_over_or_shrink(latest: Snapshot) -> bool:
        if is_over(latest):
            return True
        game.shrink()  # the caller still holds this one
        latest.shrink()
        return False

    def read_again(old: Snapshot) -> Snapshot:
        _, found = store.auth.authenticate_and_load(
            caller.credentials, game_id, old.version, counted=False
        )
        # The caller's seat may have been freed, which hides a private game from them.
        new = with_events(store, caller, visible(found, caller), old.version)
        new.events = old.events + new.events
        return new

    long_poll = LongPoll(store, caller, store.subscriptions.to_game(caller, game_id), wait)
    return wait_until(is_over_or_shrink, game, read_again, long_poll)
