"""Plays a game with the client that openapi-python-client has written to `palace_api`."""

import sys
from concurrent.futures import ThreadPoolExecutor

from palace_api import AuthenticatedClient, Client
from palace_api.api.play import get_game, get_replay, make_move
from palace_api.api.players import create_player, read_inbox
from palace_api.api.tables import create_game, join_game
from palace_api.models import GetGameUntil, Joining, NewGame, NewPlayer, ReadyMoveInput

url = sys.argv[1]


def sign_up():
    player = create_player.sync(client=Client(url), body=NewPlayer(name="Generated", bot=True))
    return AuthenticatedClient(url, token=player.token)


def follow(client, game):
    """Play by long-polling alone."""
    since, events = 0, 0
    while True:
        view = get_game.sync(
            game.id, client=client, since=since, wait=30, until=GetGameUntil.CHANGE
        )
        assert view.events, "The request did not wait."
        since, events = view.version, events + len(view.events)
        if view.you.legal_moves:
            make_move.sync(view.id, client=client, body=view.you.legal_moves[0])
        elif view.result:
            return f"{view.status}, missed {view.version - events} events"


client, opponent = sign_up(), sign_up()
duel = create_game.sync(client=client, body=NewGame(seed=3))
join_game.sync(client=opponent, body=Joining(code=duel.code))
with ThreadPoolExecutor() as pool:
    print(*pool.map(follow, (client, opponent), (duel, duel)), sep="\n")

order = NewGame(computers=["medium"], preset=duel.preset, seed=3)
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
