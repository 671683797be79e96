"""Playing a game."""

from hashlib import blake2b

from flask import Response, request

from app.api.callers import patience
from app.api.routing import Blueprint, reply
from app.api.schemas.games import Catalogue, Game, Replay
from app.api.schemas.moves import MoveInput
from app.api.schemas.requests import PollQuery
from app.domain.moves import Move
from app.service import playing
from app.service.catalogue import catalogue
from app.service.palace import Palace
from app.service.playing import Poll
from app.service.views import Json
from app.store.games import Snapshot
from app.store.gate import Caller

blueprint = Blueprint("play", __name__, description="Look at a game, move, and wait for your turn.")
operation = blueprint.operation

_ETAG = {"ETag": {"description": "Of your own view.", "schema": {"type": "string"}}}
_POLLING = {
    "parameters": [
        {
            "in": "header",
            "name": "If-None-Match",
            "description": "The last ETag. Without `wait`, an unchanged view is a 304.",
            "schema": {"type": "string"},
        }
    ],
    "responses": {200: {"headers": _ETAG}, 304: {"description": "Unchanged", "headers": _ETAG}},
}


@operation("GET", "/v1/rules", returns=Catalogue, access="anyone")
def get_rules(palace: Palace, caller: Caller) -> Json:
    """List presets, options and computer levels

    Enough to draw the form for a new game.
    """
    return catalogue()


@operation(
    *("GET", "/v1/games/<id:id>"),
    query=PollQuery,
    returns=Game,
    access="anyone",
    errors=[409],
    doc=_POLLING,
)
def get_game(palace: Palace, caller: Caller, query: Json) -> Response:
    """Get your view of a game, or wait for it to change

    Anyone may watch a public game, with no token. When `wait` runs out, the reply is 200 with
    the current view.
    """
    since, wait = query.get("since"), query.get("wait", 0)
    until = query.get("until", "turn" if since is None else "change")
    snapshot = playing.look(palace, caller, Poll(since, until, patience(wait)))
    etag = _etag(caller, snapshot, since)
    known = request.environ.get("HTTP_IF_NONE_MATCH", "")
    if not wait and (etag in known or known == "*"):
        return reply(None, 304, etag)
    return reply(playing.view_for(caller, snapshot, since), 200, etag)


@operation(
    *("POST", "/v1/games/<id:id>/moves"),
    body=MoveInput,
    query=PollQuery,
    returns=Game,
    errors=[403, 409],
)
def make_move(palace: Palace, caller: Caller, move: Json, query: Json) -> Json:
    """Make a move, and wait for your next turn if you like

    The reply is the view after the move and the wait, with the events from the move on. Your
    last move, sent again with its `seq`, gets 200 and is not made twice. After a 503 or a lost
    reply the outcome is unknown: send the move again.
    """
    poll = Poll(query.get("since"), query.get("until", "turn"), patience(query.get("wait", 0)))
    return playing.make_move(palace, caller, Move.from_dict(move), move.get("seq"), poll)


@operation("GET", "/v1/games/<id:id>/replay", returns=Replay, access="anyone", errors=[409])
def get_replay(palace: Palace, caller: Caller) -> Json:
    """Get an ended game with nothing hidden

    Its `deck` and `moves` reproduce the game at a practice table.
    """
    return playing.replay(palace, caller)


def _etag(caller: Caller, snapshot: Snapshot, since: int | None) -> str:
    """Of all that the view is made from, so that a 304 need not make the view."""
    seat = snapshot.table.seat_of(caller.player)
    events_after = snapshot.version if since is None else since
    basis = f"{snapshot.table.code} {snapshot.version} {seat} {events_after} {snapshot.names}"
    return f'"{blake2b(basis.encode(), digest_size=10).hexdigest()}"'
