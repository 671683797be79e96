"""A bot runner that keeps asking for rated games."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf

from palace_client._bot import _Runner, _with_retries
from palace_client._client import Client
from palace_client._errors import PalaceError
from palace_client.types import Move, View


def run_ladder(
    client: Client,
    choose: Callable[[View], Move],
    *,
    games: int | None = None,
    at_once: int = 4,
    preset: str | None = None,
    computer_after_seconds: int | None = 1,
    on_end: Callable[[View], object] | None = None,
) -> None:
    """Play two-seat rated games against other bots, and against computers when none comes.

    It keeps up to `at_once` games going, and returns after `games` of them, or never. `choose` and
    `on_end` are as for `run_bot`.
    """
    if at_once < 1:
        raise ValueError("at_once must be 1 or more.")
    # Fail at once on a wrong address or token. After this, outages are retried for ever.
    client.me()
    ask = partial(
        client.quick_match,
        preset=preset,
        opponents="bots",
        computer_after_seconds=computer_after_seconds,
    )
    runner = _LadderRunner(client, choose, on_end, ask, inf if games is None else games, at_once)
    try:
        runner.run()
    finally:
        runner.stop_waiting()


class _LadderRunner(_Runner):
    def __init__(
        self,
        client: Client,
        choose: Callable[[View], Move],
        on_end: Callable[[View], object] | None,
        ask: Callable[[], View],
        games: float,
        at_once: int,
    ) -> None:
        super().__init__(client, choose, on_end, accepts_invitations=False)
        self.ask_for_game, self.games, self.at_once = ask, games, at_once
        # The id of the lobby in which the bot is waiting. The server allows only one at a time.
        self.waiting_at: str | None = None

    def seek_games(self) -> None:
        while not self.waiting_at and len(self.shown) < min(
            self.at_once, self.games - self.games_ended
        ):
            view = _with_retries(self.ask_for_game)
            self.shown.setdefault(view["id"], 0)
            if view["status"] == "lobby":
                self.waiting_at = view["id"]

    def look(self, game_id: str, *, last_try: bool = False) -> View | None:
        view = super().look(game_id, last_try=last_try)
        if game_id == self.waiting_at and (view is None or view["status"] != "lobby"):
            self.waiting_at = None
        return view

    def stop_waiting(self) -> None:
        """Leave the lobby, so that no other bot is matched with one that has stopped."""
        with suppress(PalaceError):
            if self.waiting_at and self.client.look(self.waiting_at)["status"] == "lobby":
                self.client.leave(self.waiting_at)
