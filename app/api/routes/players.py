"""Accounts, and what belongs to one."""

from flask import Response

from app.api.auth import with_caller
from app.api.blueprint import Blueprint, current_store, json_response
from app.api.long_poll import wait_for
from app.api.schemas import parameters, players, requests
from app.api.schemas.games import GamePage, InvitationPage
from app.api.spec import errors
from app.domain.table import STATUSES
from app.service.games import listings
from app.service.players import accounts, export, history, inbox, leaderboard, profiles, tokens
from app.service.sites.external_ids import with_external_ids
from app.service.views import Json, profile
from app.store.auth import Caller
from app.store.pages import Page

blp = Blueprint("players", __name__, description="Accounts, friends, inbox and top list.")


@blp.post("/v1/players")
@with_caller(token_required=False)
@blp.arguments(requests.NewPlayer(), example={"name": "Åsa"})
@blp.response(201, players.RegisteredPlayer)
def create_player(asked: Json, caller: Caller) -> Json:
    """Sign up

    Keep the token: it is the only way into the account, and the server stores just its hash.
    """
    return accounts.register(current_store(), caller, asked["name"], asked.get("bot", False))


@blp.get("/v1/players/me")
@with_caller()
@blp.response(200, players.Player)
def get_me(caller: Caller) -> Json:
    """Get your profile"""
    return profile(profiles.find(current_store(), caller, caller.id))


@blp.patch("/v1/players/me")
@with_caller()
@blp.arguments(requests.PlayerChanges(), required=False, example={"name": "Åsa L"})
@blp.response(200, players.Player)
def update_me(changes: Json, caller: Caller) -> Json:
    """Change your profile"""
    profiles.require_own_account(caller)
    return profile(accounts.edit(current_store(), caller.id, changes))


@blp.delete("/v1/players/me")
@with_caller()
@blp.response(204)
def delete_me(caller: Caller) -> None:
    """Delete your account

    You leave your games, and your name is removed from everything that can still be read.
    """
    profiles.require_own_account(caller)
    accounts.delete(current_store(), caller.id)


@blp.get("/v1/players/me/export")
@with_caller()
@blp.response(200, players.Export)
def export_me(caller: Caller) -> Response:
    """Get everything that is stored about you"""
    return json_response(export.export_own(current_store(), caller))


@blp.get("/v1/players/<id:id>")
@with_caller(token_required=False)
@blp.response(200, players.Player)
def get_player(caller: Caller, id: str) -> Json:
    """Get a player's public profile"""
    store = current_store()
    return with_external_ids(store, caller, profile(profiles.find(store, caller, id)))


@blp.get("/v1/players/me/tokens")
@with_caller()
@blp.arguments(parameters.PageQuery(), location="query")
@blp.response(200, players.TokenPage)
def list_tokens(query: Json, caller: Caller) -> Page[Json]:
    """List your tokens, oldest first"""
    return tokens.list_tokens(current_store(), caller, query["page"])


@blp.post("/v1/players/me/tokens")
@with_caller()
@blp.arguments(requests.NewToken(), required=False, example={"label": "Phone"})
@blp.response(201, players.IssuedToken)
@blp.doc(responses=errors(409))
def create_token(asked: Json, caller: Caller) -> Json:
    """Make a token for another device"""
    return tokens.add(current_store(), caller, **asked)


@blp.delete("/v1/players/me/tokens/<id:id>")
@with_caller()
@blp.response(204)
def revoke_token(caller: Caller, id: str) -> None:
    """Revoke a token

    It stops working at once. Without your last token you cannot get back into the account.
    """
    tokens.revoke(current_store(), caller, id)


@blp.get("/v1/players/me/games")
@with_caller()
@blp.arguments(parameters.GamesQuery(), location="query")
@blp.response(200, GamePage)
def list_my_games(query: Json, caller: Caller) -> Response:
    """List your games, newest first"""
    page = listings.own_games(current_store(), caller, query.get("status", STATUSES), query["page"])
    return json_response(page._asdict())


@blp.get("/v1/players/me/invitations")
@with_caller()
@blp.arguments(parameters.PageQuery(), location="query")
@blp.response(200, InvitationPage)
def list_invitations(query: Json, caller: Caller) -> Page[Json]:
    """List the waiting tables that you are invited to"""
    return listings.invitations(current_store(), caller, query["page"])


@blp.get("/v1/players/me/inbox")
@with_caller()
@blp.arguments(parameters.InboxQuery(), location="query")
@blp.response(200, players.Inbox)
@blp.doc(responses=errors(409))
def read_inbox(query: Json, caller: Caller) -> Json:
    """Follow all your games on one connection

    With `wait`, the request is held until there is an item. Pass each `cursor` back as `since`
    and you miss nothing.
    """
    reading = inbox.Reading(query.get("since"), query["limit"], wait_for(query.get("wait", 0)))
    return inbox.read(current_store(), caller, reading)


@blp.get("/v1/players/me/results")
@with_caller()
@blp.arguments(parameters.ResultsQuery(), location="query")
@blp.response(200, players.ResultPage)
def list_results(query: Json, caller: Caller) -> Page[Json]:
    """List your last 200 results, newest first

    They outlive their games. Practice is left out.
    """
    opponent = query["opponent"].lower() if "opponent" in query else None
    return history.results(current_store(), caller.id, opponent, query["page"])


@blp.get("/v1/players/<id:id>/stats")
@with_caller(token_required=False)
@blp.response(200, players.Stats)
def get_stats(caller: Caller, id: str) -> Json:
    """Get a player's wins, losses and streaks"""
    return history.statistics(profiles.find(current_store(), caller, id))


@blp.get("/v1/leaderboard")
@with_caller(token_required=False)
@blp.arguments(parameters.LeaderboardQuery(), location="query")
@blp.response(200, players.Leaderboard)
def get_leaderboard(query: Json, caller: Caller) -> Json:
    """Get the top list, with your own rank

    The week's rating list has those who played a rated game this week.
    """
    settled = not query.get("provisional", True)
    return leaderboard.top_list(
        current_store(),
        caller,
        query["by"],
        query["period"],
        query.get("bot"),
        settled,
        query["page"],
    )
