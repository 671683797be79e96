"""For the backend of a site, which sends its key."""

from flask import Response

from app.api.auth import with_site
from app.api.blueprint import Blueprint, current_store, json_response
from app.api.long_poll import wait_for
from app.api.schemas import parameters, requests, sites
from app.api.schemas.games import Game
from app.api.schemas.request_fields import ExternalId
from app.api.spec import errors
from app.service.games.playing import view_for
from app.service.idempotency import Idempotency
from app.service.players import accounts, inbox, tokens
from app.service.sites import backend
from app.service.views import Json, site_profile
from app.store.auth import Caller
from app.store.pages import Page

blp = Blueprint("sites", __name__, description="A site's own players, games and feed.")

_PLAYER = "/v1/site/players/<external_id>"
_EXTERNAL_ID = {
    "in": "path",
    "name": "external_id",
    "description": "Your own id for the user, compared exactly. Not `.` or `..`.",
    "schema": ExternalId.JSON_SCHEMA,
}


@blp.put(_PLAYER, parameters=[_EXTERNAL_ID])
@with_site
@blp.arguments(requests.NewPlayer(), example={"name": "Åsa"})
@blp.response(201, sites.SitePlayer)
@blp.alt_response(200, schema=sites.SitePlayer, description="It was there already.", success=True)
def put_site_player(asked: Json, caller: Caller, external_id: str) -> tuple[Json, int]:
    """Make a player for one of your users, or bring it up to date

    Safe to repeat, for instance at every login.
    """
    player, is_new = backend.put_player(current_store(), caller, external_id, asked)
    return site_profile(player), 201 if is_new else 200


@blp.get(_PLAYER, parameters=[_EXTERNAL_ID])
@with_site
@blp.response(200, sites.SitePlayer)
def get_site_player(caller: Caller, external_id: str) -> Json:
    """Get one of your players"""
    return site_profile(backend.find(current_store(), caller, external_id))


@blp.patch(_PLAYER, parameters=[_EXTERNAL_ID])
@with_site
@blp.arguments(sites.SitePlayerChanges(), required=False, example={"banned": True})
@blp.response(200, sites.SitePlayer)
def update_site_player(changes: Json, caller: Caller, external_id: str) -> Json:
    """Rename, ban or unban one of your players"""
    store = current_store()
    return site_profile(accounts.edit(store, backend.find(store, caller, external_id).id, changes))


@blp.delete(_PLAYER, parameters=[_EXTERNAL_ID])
@with_site
@blp.response(204)
def delete_site_player(caller: Caller, external_id: str) -> None:
    """Delete one of your players"""
    store = current_store()
    accounts.delete(store, backend.find(store, caller, external_id).id)


@blp.get("/v1/site/players")
@with_site
@blp.arguments(parameters.PageQuery(), location="query")
@blp.response(200, sites.SitePlayerPage)
def list_site_players(query: Json, caller: Caller) -> Page[Json]:
    """List your players, newest first"""
    players, cursor = current_store().players.of_site(caller.site_id, query["page"])
    return Page(list(map(site_profile, players)), cursor)


@blp.post(f"{_PLAYER}/tokens", parameters=[_EXTERNAL_ID])
@with_site
@blp.arguments(sites.SiteTokenRequest(), required=False, example={"expires_in": 3600})
@blp.response(201, sites.SiteToken)
def create_site_token(asked: Json, caller: Caller, external_id: str) -> Json:
    """Make a token for a user's own device

    It plays, but cannot change or delete the player, or manage tokens. Past 50, the oldest goes.
    """
    store, seconds = current_store(), asked.get("expires_in", tokens.DEFAULT_SECONDS)
    return tokens.add_expiring(store, caller, backend.find(store, caller, external_id).id, seconds)


@blp.post("/v1/site/games")
@with_site
@blp.arguments(
    sites.NewSiteGame(),
    example={"seats": [{"external_id": "u17"}, {"computer": "medium"}], "tag": "room 4"},
)
@blp.arguments(parameters.IdempotencyHeader(), location="headers")
@blp.response(201, Game)
@blp.doc(responses=errors(409))
def create_site_game(asked: Json, headers: Json, caller: Caller) -> Response:
    """Seat your players at a game, and deal

    The reply is a spectator's view.
    """
    idempotency = Idempotency(
        headers.get("key"), asked | {"seats": list(map(list, asked["seats"]))}
    )
    terms, secrets = requests.terms_of(asked)
    game = backend.create_game(current_store(), caller, asked["seats"], terms, secrets, idempotency)
    response = json_response(view_for(current_store(), caller._replace(player=None), game), 201)
    response.location = f"/v1/games/{game.table.id}"
    return response


@blp.get("/v1/site/events")
@with_site
@blp.arguments(parameters.InboxQuery(), location="query")
@blp.response(200, sites.Feed)
@blp.doc(responses=errors(409))
def read_site_feed(query: Json, caller: Caller) -> Json:
    """Follow all your players and games on one connection

    It works like a player's inbox. A webhook gets the same items.
    """
    reading = inbox.Reading(query.get("since"), query["limit"], wait_for(query.get("wait", 0)))
    return inbox.read_feed(current_store(), caller, reading)
