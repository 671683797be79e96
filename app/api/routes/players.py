"""Accounts, and what belongs to one."""

from app.api.callers import patience
from app.api.routing import Blueprint
from app.api.schemas import players, requests
from app.api.schemas.games import GamePage, InvitationPage
from app.domain.table import STATUSES
from app.service import accounts, feed, friendship, leaderboard, listings
from app.service.palace import Palace
from app.service.views import Json
from app.store.gate import Caller

blueprint = Blueprint("players", __name__, description="Accounts, friends, inbox and top list.")
operation = blueprint.operation


@operation(
    *("POST", "/v1/players"),
    body=requests.NewPlayer,
    returns=players.RegisteredPlayer,
    status=201,
    access="anyone",
)
def create_player(palace: Palace, caller: Caller, asked: Json) -> Json:
    """Sign up

    Keep the token: it is the only way into the account, and the server stores just its hash.
    """
    return accounts.register(palace, caller, asked["name"], asked.get("bot", False))


@operation("GET", "/v1/players/me", returns=players.Player)
def get_me(palace: Palace, caller: Caller) -> Json:
    """Get your profile"""
    return accounts.profile(accounts.find(palace, caller.id))


@operation("PATCH", "/v1/players/me", body=requests.PlayerChanges, returns=players.Player)
def update_me(palace: Palace, caller: Caller, changes: Json) -> Json:
    """Change your profile"""
    return accounts.edit(palace, caller, changes)


@operation("DELETE", "/v1/players/me", returns=None, status=204)
def delete_me(palace: Palace, caller: Caller) -> None:
    """Delete your account

    You leave your games, and your name is removed from everything that can still be read.
    """
    accounts.delete(palace, caller)


@operation("GET", "/v1/players/<id:id>", returns=players.Player, access="anyone")
def get_player(palace: Palace, caller: Caller, id: str) -> Json:
    """Get a player's public profile"""
    return accounts.profile(accounts.find(palace, id))


@operation("GET", "/v1/players/me/tokens", query=requests.PageQuery, returns=players.TokenPage)
def list_tokens(palace: Palace, caller: Caller, query: Json) -> Json:
    """List your tokens, oldest first"""
    return accounts.list_tokens(palace, caller, query["page"])


@operation(
    *("POST", "/v1/players/me/tokens"),
    body=requests.NewToken,
    returns=players.IssuedToken,
    status=201,
    errors=[409],
)
def create_token(palace: Palace, caller: Caller, asked: Json) -> Json:
    """Make a token for another device"""
    return accounts.add_token(palace, caller, asked.get("label"))


@operation("DELETE", "/v1/players/me/tokens/<id:id>", returns=None, status=204)
def revoke_token(palace: Palace, caller: Caller, id: str) -> None:
    """Revoke a token

    It stops working at once. Without your last token you cannot get back into the account.
    """
    accounts.revoke_token(palace, caller, id)


@operation("GET", "/v1/players/me/games", query=requests.GamesQuery, returns=GamePage)
def list_my_games(palace: Palace, caller: Caller, query: Json) -> Json:
    """List your games, newest first"""
    return listings.own_games(palace, caller, query.get("status", STATUSES), query["page"])


@operation("GET", "/v1/players/me/invitations", query=requests.PageQuery, returns=InvitationPage)
def list_invitations(palace: Palace, caller: Caller, query: Json) -> Json:
    """List the waiting tables that you are invited to"""
    return listings.invitations(palace, caller, query["page"])


@operation(
    "GET", "/v1/players/me/inbox", query=requests.InboxQuery, returns=players.Inbox, errors=[409]
)
def read_inbox(palace: Palace, caller: Caller, query: Json) -> Json:
    """Follow all your games on one connection

    With `wait`, the request is held until there is an item. Pass each `cursor` back as `since`
    and you miss nothing.
    """
    wait = patience(query.get("wait", 0))
    return feed.read_inbox(palace, caller, query.get("since"), query["limit"], wait)


@operation("GET", "/v1/players/me/friends", query=requests.FriendsQuery, returns=players.FriendPage)
def list_friends(palace: Palace, caller: Caller, query: Json) -> Json:
    """List your friends, or your friend requests"""
    return friendship.list_friends(palace, caller, query["status"], query["page"])


@operation("PUT", "/v1/players/me/friends/<id:id>", returns=players.Friend, errors=[409])
def add_friend(palace: Palace, caller: Caller, id: str) -> Json:
    """Add a player

    You are friends once each has added the other.
    """
    return friendship.add(palace, caller, id)


@operation("DELETE", "/v1/players/me/friends/<id:id>", returns=None, status=204)
def remove_friend(palace: Palace, caller: Caller, id: str) -> None:
    """End a friendship, withdraw a request or decline one"""
    friendship.remove(palace, caller, id)


@operation(
    *("GET", "/v1/leaderboard"),
    query=requests.LeaderboardQuery,
    returns=players.Leaderboard,
    access="anyone",
)
def get_leaderboard(palace: Palace, caller: Caller, query: Json) -> Json:
    """Get the top list, with your own rank

    The week's rating list has those who played a rated game this week.
    """
    return leaderboard.top_list(
        palace, caller, query["by"], query["period"], query.get("bot"), query["page"]
    )
