"""Plays a game with the client that openapi-python-client has written to `palace_api`."""

import sys

from palace_api import AuthenticatedClient, Client
from palace_api.api.play import get_game, get_replay, make_move
from palace_api.api.players import create_player, read_inbox
from palace_api.api.tables import create_game
from palace_api.models import NewGame, NewGameComputersItem, NewPlayer, ReadyMoveInput

url = sys.argv[1]
player = create_player.sync(client=Client(url), body=NewPlayer(name="Generated", bot=True))
client = AuthenticatedClient(url, token=player.token)

order = NewGame(computers=[NewGameComputersItem.MEDIUM], seed=3)
view = create_game.sync(client=client, body=order)
events = []
while view.status in ("setup", "playing"):
    if view.you.legal_moves:
        view = make_move.sync(view.id, client=client, body=view.you.legal_moves[0], wait=30)
    else:
        view = get_game.sync(view.id, client=client, wait=30)
    events += view.events

print("status:", view.status)
print("unknown:", *{event.type_ for event in events if type(event).__name__ == "UnknownEvent"})
print("replay:", type(get_replay.sync(view.id, client=client).events[-1]).__name__)
print("inbox:", type(read_inbox.sync(client=client).items[-1]).__name__)
print("refusal:", make_move.sync(view.id, client=client, body=ReadyMoveInput("ready")).code)
