"""Replies about players."""

from app.api.schemas import reply_fields as reply
from app.api.schemas.games import PlayerName
from app.api.schemas.reply_fields import Component, Reply, page_of
from app.store.friends import RELATIONS

_SECRET = "Send it as `Authorization: Bearer TOKEN`. It is shown only this once."


class Player(Reply):
    id = reply.identifier()
    name = reply.text("Text, never markup. Names are not unique.")
    bot = reply.flag()
    created_at = reply.time()
    xp = reply.count()
    wins = reply.count()
    games = reply.count("Finished games, practice aside.")
    rating = reply.integer("Starts at 1000, and moves with quick-match games.")
    rated_games = reply.count()


class RegisteredPlayer(Player):
    token = reply.text(_SECRET)


class Friend(Player):
    status = reply.one_of(RELATIONS)


class Token(Reply):
    id = reply.identifier()
    label = reply.text(allow_none=True)
    created_at = reply.time()
    expires_at = reply.time("Null unless it is from a site.", allow_none=True)
    current = reply.flag("This request was made with it.")


class IssuedToken(Token):
    token = reply.text(_SECRET)


class Inbox(Reply):
    items = reply.list_of(Component("InboxItem"))
    cursor = reply.count("The `since` for the next request.")


class Standing(Reply):
    rank = reply.count("1 for the best.")
    player = reply.nested(PlayerName)
    bot = reply.flag()
    xp = reply.count("Within the period.")
    wins = reply.count("Within the period.")
    rating = reply.integer()


FriendPage = page_of("FriendPage", Friend)
TokenPage = page_of("TokenPage", Token)
Leaderboard = page_of(
    "Leaderboard",
    Standing,
    you=reply.nested(Standing, "Null if not on this list.", allow_none=True),
)
