"""`Client`, which has one method for each route of the API."""

import json
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, Self, TypedDict, Unpack, cast
from urllib.parse import quote
from uuid import uuid4

import httpx

from palace_client._errors import Forbidden, Unavailable, Unreachable
from palace_client._http import read_events, read_json, send
from palace_client.types import (
    Catalogue,
    Export,
    Friend,
    Game,
    Hint,
    Inbox,
    Invitation,
    IssuedToken,
    Move,
    PastResult,
    Player,
    RegisteredPlayer,
    Replay,
    Review,
    Standing,
    Stats,
    Table,
    TableSettings,
    Token,
    View,
)

_DEFAULT_URL = "http://127.0.0.1:8000"
_ME = "/v1/players/me"
_KEEP_ALIVE_SECONDS = 20  # the longest that the server leaves a stream silent
_RECONNECT_SECONDS = 0.2
_Until = Literal["change", "turn"]


class GameTerms(TypedDict, total=False):
    preset: str
    rules: Mapping[str, object]
    visibility: Literal["private", "public"]
    turn_seconds: int | None
    computer_delay_ms: int
    seed: int | None
    deck: Sequence[str] | None
    clock_when_alone: bool


class _NewGame(GameTerms, total=False):
    computers: Sequence[str]
    seat_count: int


class Client:
    """One player's connection to a server. Threads may share it.

    `url` defaults to the variable PALACE_URL, else to http://127.0.0.1:8000. A request that fails
    with a temporary error is retried for up to `retry_seconds`, where that is safe. `timeout` is
    how many seconds a reply may take on top of its `wait`.
    """

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        retry_seconds: float = 30,
        timeout: float = 10,
    ) -> None:
        self._url = _checked(url or os.environ.get("PALACE_URL") or _DEFAULT_URL)
        self.token = token
        self.retry_seconds = retry_seconds
        self._timeout = timeout
        self._external_id: str | None = None  # set by `Site.as_player`
        # Long polls hold their connections, so a cap would make other threads queue behind them.
        self._http = httpx.Client(base_url=self._url, limits=httpx.Limits(max_connections=None))

    @property
    def url(self) -> str:
        return self._url

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Playing

    def rules(self) -> Catalogue:
        """The presets, options and computer levels that this server offers."""
        return cast(Catalogue, self._get("/v1/rules"))

    def table_settings(self, site_id: str) -> TableSettings:
        """A site's language, theme and return address, for a frontend. It needs no token."""
        return cast(TableSettings, self._get(f"/v1/sites/{_segment(site_id)}/table"))

    def look(
        self,
        game_id: str,
        *,
        since: int | None = None,
        wait: float = 0,
        until: _Until | None = None,
    ) -> View:
        """Your view, with the events after version `since`.

        Waits up to `wait` seconds: for a change if `since` is given, else for your turn.
        """
        game = self.watch(game_id, since=since, wait=wait, until=until)
        if game["you"] is None:
            raise Forbidden("You have no seat in this game, but can watch it.", 403, "forbidden")
        return cast(View, game)

    def watch(
        self,
        game_id: str,
        *,
        since: int | None = None,
        wait: float = 0,
        until: _Until | None = None,
    ) -> Game:
        """Like `look`, but it also works for a public game in which you have no seat."""
        return cast(Game, self._get(_game(game_id), since=since, wait=wait, until=until))

    def stream(self, game_id: str, *, since: int | None = None) -> Iterator[Game]:
        """The game now and after each change, until it ends. It works for spectators too.

        Each view has the events since the one before, and the first those after version `since`.
        If the connection is lost, this connects again and misses nothing.
        """
        is_first = True
        while True:
            request = self._request("GET", _game(game_id, "stream"), query=_given(since=since))
            request.extensions["timeout"]["read"] += _KEEP_ALIVE_SECONDS
            reply = send(
                self._http, request, repeatable=True, retry_seconds=self.retry_seconds, stream=True
            )
            for game in cast(Iterator[Game], read_events(reply)):
                if is_first or game["version"] != since:
                    is_first, since = False, game["version"]
                    yield game
                if game["status"] not in ("lobby", "setup", "playing"):
                    return
            time.sleep(_RECONNECT_SECONDS)

    def move(self, view: View, move: Move, *, wait: float = 0, until: _Until = "turn") -> View:
        """Make a move in the game that `view` shows. The reply has every event since `view`.

        The view's `seq` goes with the move, so it is made at most once and never in a later turn.
        """
        body = {**move, "seq": view["you"]["seq"]}
        query = {"since": view["version"], "wait": wait, "until": until}
        return cast(View, self._call("POST", _game(view["id"], "moves"), body, query=query))

    def inbox(
        self, *, since: int | None = None, wait: float = 0, limit: int | None = None
    ) -> Inbox:
        """News from all your games. Pass each `cursor` back as `since`.

        With `limit=0` you get just the present cursor.
        """
        return cast(Inbox, self._get(f"{_ME}/inbox", since=since, wait=wait, limit=limit))

    def replay(self, game_id: str) -> Replay:
        return cast(Replay, self._get(_game(game_id, "replay")))

    def hint(self, game_id: str) -> Hint:
        """The move that `hard` would make, and why. A game with a hint earns no XP."""
        return cast(Hint, self._call("POST", _game(game_id, "hint")))

    def review(self, game_id: str, *, wait: float = 30) -> Review:
        """The review of your moves in an ended game. It may still be `pending` after the wait."""
        return cast(Review, self._get(_game(game_id, "review"), wait=wait))

    # Tables

    def create_game(self, **fields: Unpack[_NewGame]) -> View:
        """Open a table. The cards are dealt as soon as it is full."""
        return self._post_with_key("/v1/games", fields)

    def quick_match(
        self,
        *,
        preset: str | None = None,
        seat_count: int | None = None,
        opponents: Literal["anyone", "people", "bots"] | None = None,
        computer_after_seconds: int | None = None,
    ) -> View:
        """Take a seat at a rated table. It is freed after a minute without any request."""
        wishes = _given(opponents=opponents, computer_after_seconds=computer_after_seconds)
        body = _given(preset=preset, seat_count=seat_count) | wishes
        return self._post_with_key("/v1/games/quick", body)

    def preview(self, code: str) -> Table:
        return cast(Table, self._get(f"/v1/codes/{_segment(code)}"))

    def join(self, code: str) -> View:
        return cast(View, self._call("POST", "/v1/games/join", {"code": code}))

    def invite(self, game_id: str, player_id: str) -> View:
        body = {"player_id": player_id}
        return cast(View, self._call("POST", _game(game_id, "invitations"), body))

    def add_computer(self, game_id: str, level: str) -> View:
        return self._post_with_key(_game(game_id, "seats"), {"computer": level})

    def free_seat(self, game_id: str, seat: int) -> Game:
        # A second try could remove someone who has just sat down.
        return cast(Game, self._call("DELETE", _game(game_id, "seats", seat), repeatable=False))

    def start(self, game_id: str) -> View:
        """Deal without waiting for a full table."""
        return cast(View, self._call("POST", _game(game_id, "start")))

    def leave(self, game_id: str) -> Game:
        return cast(Game, self._call("POST", _game(game_id, "leave"), repeatable=False))

    def resign(self, game_id: str) -> View:
        """Give up, when you and one other seat still hold cards."""
        return cast(View, self._call("POST", _game(game_id, "resign"), repeatable=False))

    def reclaim(self, game_id: str) -> View:
        """Take your seat back from the computer."""
        return cast(View, self._call("POST", _game(game_id, "reclaim")))

    def rematch(self, game_id: str) -> View:
        """Ask for a rematch, or accept one. The reply is the new game."""
        return cast(View, self._call("POST", _game(game_id, "rematch")))

    def decline(self, game_id: str) -> None:
        """Decline an invitation or a rematch."""
        self._call("DELETE", f"{_ME}/invitations/{_segment(game_id)}")

    def my_games(self, *statuses: str) -> Iterator[View]:
        """Your games with any of these statuses, newest first. By default, all your games."""
        return self._pages(f"{_ME}/games", status=",".join(statuses) or None)

    def public_games(self, *statuses: str) -> Iterator[Game]:
        """Public games with any of these statuses, newest first. By default, those not ended."""
        return self._pages("/v1/games", status=",".join(statuses) or None)

    def invitations(self) -> Iterator[Invitation]:
        return self._pages(f"{_ME}/invitations")

    # Players

    def sign_up(self, name: str, *, bot: bool = False) -> RegisteredPlayer:
        """Create a player, and act as that player from now on.

        Save the reply's `token`: there is no other way to sign in again.
        """
        body = {"name": name, "bot": bot}
        made = self._call("POST", "/v1/players", body, repeatable=False, signed=False)
        player = cast(RegisteredPlayer, made)
        self.token = player["token"]
        return player

    def me(self) -> Player:
        return cast(Player, self._get(_ME))

    def update_me(
        self,
        *,
        name: str | None = None,
        bot: bool | None = None,
        open_to_invitations: bool | None = None,
    ) -> Player:
        changes = _given(name=name, bot=bot, open_to_invitations=open_to_invitations)
        return cast(Player, self._call("PATCH", _ME, changes))

    def export(self) -> Export:
        """Everything that the server stores about you."""
        return cast(Export, self._get(f"{_ME}/export"))

    def delete_me(self) -> None:
        self._call("DELETE", _ME, repeatable=False)

    def player(self, player_id: str) -> Player:
        return cast(Player, self._get(f"/v1/players/{_segment(player_id)}"))

    def open_players(self, *, bot: bool | None = None) -> Iterator[Player]:
        """The players who are open to invitations and were active in the last minute."""
        return self._pages("/v1/players", bot=bot)

    def results(self, *, opponent: str | None = None) -> Iterator[PastResult]:
        """Your last 200 results, newest first. `opponent` is a player's id or a computer level."""
        return self._pages(f"{_ME}/results", opponent=opponent)

    def stats(self, player_id: str) -> Stats:
        return cast(Stats, self._get(f"/v1/players/{_segment(player_id)}/stats"))

    def blocks(self) -> Iterator[Player]:
        return self._pages(f"{_ME}/blocks")

    def block(self, player_id: str) -> Player:
        return cast(Player, self._call("PUT", f"{_ME}/blocks/{_segment(player_id)}"))

    def unblock(self, player_id: str) -> None:
        self._call("DELETE", f"{_ME}/blocks/{_segment(player_id)}")

    def tokens(self) -> Iterator[Token]:
        return self._pages(f"{_ME}/tokens")

    def create_token(
        self, label: str | None = None, *, expires_in: int | None = None
    ) -> IssuedToken:
        body = _given(label=label, expires_in=expires_in)
        made = self._call("POST", f"{_ME}/tokens", body, repeatable=False)
        return cast(IssuedToken, made)

    def revoke_token(self, token_id: str) -> None:
        self._call("DELETE", f"{_ME}/tokens/{_segment(token_id)}", repeatable=False)

    def friends(
        self, status: Literal["friend", "incoming", "outgoing"] = "friend"
    ) -> Iterator[Friend]:
        return self._pages(f"{_ME}/friends", status=status)

    def add_friend(self, player_id: str) -> Friend:
        """Send or accept a friend request. You are friends once each has added the other."""
        return cast(Friend, self._call("PUT", f"{_ME}/friends/{_segment(player_id)}"))

    def remove_friend(self, player_id: str) -> None:
        self._call("DELETE", f"{_ME}/friends/{_segment(player_id)}")

    def leaderboard(
        self,
        *,
        by: str = "xp",
        period: str = "all",
        bot: bool | None = None,
        provisional: bool | None = None,
    ) -> Iterator[Standing]:
        """The leaderboard, best first. `by` is "xp" or "rating"; `period` is "all" or "week"."""
        return self._pages(
            "/v1/leaderboard", by=by, period=period, bot=bot, provisional=provisional
        )

    def my_standing(
        self,
        *,
        by: str = "xp",
        period: str = "all",
        bot: bool | None = None,
        provisional: bool | None = None,
    ) -> Standing | None:
        """Your own row of the leaderboard with these arguments, or None if you are not on it."""
        page = self._get(
            "/v1/leaderboard", by=by, period=period, bot=bot, provisional=provisional, limit=1
        )
        return cast(Standing | None, page["you"])

    def is_ready(self) -> bool:
        """Whether games can be played right now. This request is not retried."""
        request = self._http.build_request("GET", "/readyz", timeout=self._timeout)
        try:
            send(self._http, request, repeatable=False, retry_seconds=0)
        except (Unreachable, Unavailable):
            return False
        return True

    def _get(self, path: str, **query: Any) -> Any:
        return self._call("GET", path, query=_given(**query))

    def _pages(self, path: str, **query: Any) -> Iterator[Any]:
        cursor = None
        while True:
            page = self._get(path, **query, limit=100, cursor=cursor)
            yield from page["items"]
            if (cursor := page["next"]) is None:
                return

    def _post_with_key(self, path: str, body: Mapping[str, object]) -> View:
        """POST with an Idempotency-Key, so that the server acts only once despite retries."""
        return cast(View, self._call("POST", path, body, key=uuid4().hex))

    def _call(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None = None,
        *,
        query: Mapping[str, Any] | None = None,
        key: str | None = None,
        repeatable: bool = True,
        signed: bool = True,
    ) -> Any:
        request = self._request(method, path, body, query=query, key=key, signed=signed)
        reply = send(self._http, request, repeatable=repeatable, retry_seconds=self.retry_seconds)
        return read_json(reply)

    def _request(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None = None,
        *,
        query: Mapping[str, Any] | None = None,
        key: str | None = None,
        signed: bool = True,
    ) -> httpx.Request:
        headers = {
            "Authorization": f"Bearer {self.token.strip()}" if self.token and signed else None,
            "Content-Type": None if body is None else "application/json",
            "Idempotency-Key": key,
            "Palace-Player": None if self._external_id is None else _segment(self._external_id),
        }
        return self._http.build_request(
            method,
            path,
            content=None if body is None else json.dumps(body),
            params=query,
            headers=_given(**headers),
            timeout=httpx.Timeout(self._timeout, read=self._timeout + (query or {}).get("wait", 0)),
        )


def _checked(url: str) -> str:
    try:
        parts = httpx.URL(url)
        if parts.scheme in ("http", "https") and parts.host and (parts.port or 0) < 2**16:
            return url.rstrip("/")
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise ValueError(f"{url!r} is not a server's address. One looks like {_DEFAULT_URL}.")


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _game(game_id: str, *more: str | int) -> str:
    return "/".join(["/v1/games", *map(_segment, (game_id, *more))])


def _segment(value: str | int) -> str:
    """Escape a path segment, so that neither `..` nor an empty id can lead to another route."""
    return quote(str(value), safe="", errors="replace").replace(".", "%2E") or "%20"
