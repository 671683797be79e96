"""Getting a game together, leaving it, and coming back."""

from flask import Response

from app.api.routing import Blueprint, reply
from app.api.schemas import requests
from app.api.schemas.games import Game, GamePage, Table
from app.domain import lobby, turns
from app.domain.rules import DEFAULT_PRESET, MIN_SEATS
from app.domain.table import OPEN_STATUSES
from app.service import listings, seating
from app.service.idempotency import Once
from app.service.palace import Palace
from app.service.playing import named_game
from app.service.views import Json
from app.store.gate import Caller

blueprint = Blueprint("tables", __name__, description="Open a table, fill it, leave it.")
operation = blueprint.operation

_LINKS = {
    operation_id: {"operationId": operation_id, "parameters": {"id": "$response.body#/id"}}
    for operation_id in ("get_game", "make_move", "add_computer", "start_game", "leave_game")
}


@operation(
    *("POST", "/v1/games"),
    body=requests.NewGame,
    headers=requests.IdempotencyHeader,
    returns=Game,
    status=201,
    errors=[409],
    doc={"responses": {201: {"links": _LINKS}}},
)
def create_game(palace: Palace, caller: Caller, asked: Json, headers: Json) -> Response:
    """Open a table

    You get seat 0. The cards are dealt as soon as the table is full, so with computers in all
    other seats the game begins at once.
    """
    once = Once(headers.get("key"), ["create", asked])
    view = seating.create(palace, caller, requests.order_from(asked), once)
    response = reply(view, 201)
    response.headers["Location"] = f"/v1/games/{view['id']}"
    return response


@operation("GET", "/v1/games", query=requests.GamesQuery, returns=GamePage, access="anyone")
def list_public_games(palace: Palace, caller: Caller, query: Json) -> Json:
    """List public tables

    Newest first. Without `status`, those that have not ended.
    """
    return listings.public_games(palace, caller, query.get("status", OPEN_STATUSES), query["page"])


@operation("GET", "/v1/codes/<code>", returns=Table, access="anyone")
def preview_table(palace: Palace, caller: Caller, code: str) -> Json:
    """See a table's rules, clock and players before joining"""
    return seating.preview(palace, caller, code)


@operation("POST", "/v1/games/join", body=requests.Joining, returns=Game, errors=[403, 404, 409])
def join_game(palace: Palace, caller: Caller, asked: Json) -> Json:
    """Join a table by its code

    You get the lowest free seat. Joining again gives the same seat.
    """
    return seating.join(palace, caller, asked["code"])


@operation(
    *("POST", "/v1/games/quick"),
    body=requests.QuickMatch,
    headers=requests.IdempotencyHeader,
    returns=Game,
    errors=[404, 409],
)
def quick_match(palace: Palace, caller: Caller, asked: Json, headers: Json) -> Json:
    """Find opponents for a rated game

    You get a seat at the waiting table with this preset and size, or at a new one.
    """
    wish = asked.get("preset", DEFAULT_PRESET), asked.get("seat_count", MIN_SEATS)
    return seating.quick_match(palace, caller, *wish, Once(headers.get("key"), ["quick", wish]))


@operation(
    *("POST", "/v1/games/<id:id>/invitations"),
    body=requests.NewInvitation,
    returns=Game,
    errors=[403, 409],
)
def invite_friend(palace: Palace, caller: Caller, asked: Json) -> Json:
    """Invite a friend to your table

    The invitation reaches their inbox with the table's code.
    """
    return seating.invite(palace, caller, asked["player_id"])


@operation(
    *("POST", "/v1/games/<id:id>/seats"),
    body=requests.NewSeat,
    headers=requests.IdempotencyHeader,
    returns=Game,
    errors=[403, 409],
)
def add_computer(palace: Palace, caller: Caller, asked: Json, headers: Json) -> Json:
    """Put a computer in the last free seat (host only)"""
    once = Once(headers.get("key"), ["seats", named_game(caller).table.id, asked])
    return seating.add_computer(palace, caller, asked["computer"], once)


@operation("DELETE", "/v1/games/<id:id>/seats/<int(max=4):seat>", returns=Game, errors=[403, 409])
def free_seat(palace: Palace, caller: Caller, seat: int) -> Json:
    """Remove a person or a computer before the deal (host only)"""
    return seating.act(palace, caller, lambda table, by, now: lobby.free_seat(table, by, seat, now))


@operation("POST", "/v1/games/<id:id>/start", returns=Game, errors=[403, 409])
def start_game(palace: Palace, caller: Caller) -> Json:
    """Deal without waiting for a full table (host only)

    Free seats are removed, so seat numbers may change.
    """
    return seating.act(palace, caller, lobby.start)


@operation("POST", "/v1/games/<id:id>/leave", returns=Game, errors=[403])
def leave_game(palace: Palace, caller: Caller) -> Json:
    """Leave a table

    Before the deal your seat is freed. After it a computer takes over, until you reclaim the
    seat. A game with no person left is abandoned.
    """
    return seating.act(palace, caller, lobby.leave)


@operation("POST", "/v1/games/<id:id>/reclaim", returns=Game, errors=[403, 409])
def reclaim_seat(palace: Palace, caller: Caller) -> Json:
    """Take your seat back from the computer"""
    return seating.act(palace, caller, turns.reclaim)


@operation("POST", "/v1/games/<id:id>/rematch", returns=Game, errors=[403, 409])
def rematch(palace: Palace, caller: Caller) -> Json:
    """Play again, with the same rules and computers

    The reply is the new game. Everyone who asks gets the same one.
    """
    return seating.rematch(palace, caller)
