"""`Site`: the client for the backend of a site that has its own user accounts."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, Self, Unpack, cast

from palace_client._client import Client, GameTerms, _given, _segment
from palace_client.types import Feed, Game, Replay, SitePlayer, SiteToken, Standing


class _NewSiteGame(GameTerms, total=False):
    tag: str
    rated: bool


class Site:
    """A site's connection to a server, with the key from `palace sites create`.

    The other arguments are those of `Client`. Threads may share it.
    """

    def __init__(
        self, url: str | None, key: str, *, retry_seconds: float = 30, timeout: float = 10
    ) -> None:
        self._client = Client(url, key, retry_seconds=retry_seconds, timeout=timeout)

    def close(self) -> None:
        self._client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def put_player(self, external_id: str, name: str, *, bot: bool | None = None) -> SitePlayer:
        """Create or update the player with this external id. It is safe to call at every login."""
        body = _given(name=name, bot=bot)
        return cast(SitePlayer, self._client._call("PUT", _player(external_id), body))

    def player(self, external_id: str) -> SitePlayer:
        return cast(SitePlayer, self._client._get(_player(external_id)))

    def players(self) -> Iterator[SitePlayer]:
        """The site's players, newest first."""
        return self._client._pages("/v1/site/players")

    def update_player(
        self,
        external_id: str,
        *,
        name: str | None = None,
        bot: bool | None = None,
        banned: bool | None = None,
    ) -> SitePlayer:
        body = _given(name=name, bot=bot, banned=banned)
        return cast(SitePlayer, self._client._call("PATCH", _player(external_id), body))

    def delete_player(self, external_id: str) -> None:
        self._client._call("DELETE", _player(external_id), repeatable=False)

    def create_token(self, external_id: str, *, expires_in: int | None = None) -> SiteToken:
        """Create a token with which the user's browser or app can act as this player."""
        path = f"{_player(external_id)}/tokens"
        return cast(SiteToken, self._client._call("POST", path, _given(expires_in=expires_in)))

    def create_game(
        self, seats: Sequence[Mapping[str, str]], **fields: Unpack[_NewSiteGame]
    ) -> Game:
        """Deal a game. Each seat is `{"external_id": …}` or `{"computer": …}`."""
        body = {"seats": list(map(dict, seats)), **fields}
        return cast(Game, self._client._post_with_key("/v1/site/games", body))

    def events(
        self, *, since: int | None = None, wait: float = 0, limit: int | None = None
    ) -> Feed:
        """News of all the site's players and games. Pass each `cursor` back as `since`."""
        return cast(Feed, self._client._get("/v1/site/events", since=since, wait=wait, limit=limit))

    def watch(self, game_id: str, *, since: int | None = None, wait: float = 0) -> Game:
        """A spectator's view of any of the site's games."""
        return self._client.watch(game_id, since=since, wait=wait)

    def replay(self, game_id: str) -> Replay:
        return self._client.replay(game_id)

    def leaderboard(self, **which: Any) -> Iterator[Standing]:
        """The site's leaderboard. The arguments are those of `Client.leaderboard`."""
        return self._client.leaderboard(**which)

    def as_player(self, external_id: str) -> Client:
        """A client that acts as this player. It shares the site's connections: do not close it."""
        client = copy(self._client)
        client._external_id = external_id
        return client


def _player(external_id: str) -> str:
    if not external_id or "/" in external_id:  # it would name another player, or another route
        raise ValueError(f"An external id is not empty and has no slash: {external_id!r}")
    return f"/v1/site/players/{_segment(external_id)}"
