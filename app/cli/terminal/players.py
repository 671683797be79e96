"""The players that this user has made on each server, kept in their config folder."""

import json
import os
import tempfile
from hashlib import sha256
from pathlib import Path

import click

from app.cli.terminal.screen import Screen
from app.cli.terminal.words import plain
from palace_client import Client, InvalidRequest, Unauthorized


def sign_in(client: Client, screen: Screen, name: str | None) -> str:
    """Sign in as the player with this name, by default the last one used, and return the name.

    A new player is signed up if there is no working token for the name.
    """
    path = _file_for(client.url)
    tokens = _read(path)
    name = name or next(reversed(tokens), None)
    client.token = tokens.get(name or "")
    if name and client.token and _is_known(client):
        screen.say(f"Welcome back, {plain(name)}.")
    elif name:
        if client.token:
            screen.say(f"The server no longer knows {plain(name)}, so you start afresh.")
        client.sign_up(name)
    else:
        name = _sign_up_by_asking(client, screen)
    try:
        others = {other: token for other, token in _read(path).items() if other != name}
        _write(path, {"url": client.url, "tokens": others | {name: client.token}})
    except OSError as error:
        screen.say(f"Your player cannot be remembered: {error}", "yellow")
    return name


def _is_known(client: Client) -> bool:
    try:
        client.me()
    except Unauthorized:
        return False
    return True


def _sign_up_by_asking(client: Client, screen: Screen) -> str:
    while True:
        name = screen.ask("Your name: ")
        try:
            client.sign_up(name)
        except InvalidRequest as error:
            screen.say(plain(error.detail), "yellow")
        else:
            return name


def _file_for(url: str) -> Path:
    """The token file for a server. Each has its own, so no server is sent another's token."""
    return Path(
        click.get_app_dir("palace"), f"players-{sha256(url.encode()).hexdigest()[:16]}.json"
    )


def _read(path: Path) -> dict[str, str]:
    """The saved tokens by player name, with the most recently used at the end."""
    try:
        tokens = json.loads(path.read_bytes())["tokens"]
        return {name: token for name, token in tokens.items() if token.isascii()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _write(path: Path, content: object) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is private from the start, and the rename never leaves half a file.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        json.dump(content, file, indent=2)
    os.replace(file.name, path)
