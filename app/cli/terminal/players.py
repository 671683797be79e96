"""Signs the user of `palace play` in, or up."""

from app.cli.saved_players import SavedPlayers
from app.cli.terminal.refusals import explain
from app.cli.terminal.screen import Screen
from app.cli.terminal.words import plain
from palace_client import Client, InvalidRequest, Unauthorized


def sign_in(client: Client, screen: Screen, name: str | None) -> str:
    """Sign in as the player with this name, by default the last one used, and return the name.

    A new player is signed up if there is no working token for the name.
    """
    saved = SavedPlayers(client.url, "players")
    tokens = saved.tokens()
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
        saved.save(name, client.token)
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
            screen.say(explain(error), "yellow")
        else:
            return name
