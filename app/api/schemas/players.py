"""Replies about players."""

from app.api.schemas.games import PlayerName
from app.api.schemas.shapes import (
    BOOLEAN,
    COUNT,
    ID,
    INTEGER,
    TEXT,
    TIME,
    Output,
    always,
    array,
    nested,
    one_of,
    or_null,
    page_of,
    ref,
)
from app.store.friends import RELATIONS

_SECRET = "Send it as `Authorization: Bearer TOKEN`. It is shown only this once."


class Player(Output):
    id = always(ID)
    name = always(TEXT, "Text, never markup. Names are not unique.")
    bot = always(BOOLEAN)
    created_at = always(TIME)
    xp = always(COUNT)
    wins = always(COUNT)
    games = always(COUNT, "Finished games, practice aside.")
    rating = always(INTEGER, "Starts at 1000, and moves with quick-match games.")
    rated_games = always(COUNT)


class RegisteredPlayer(Player):
    token = always(TEXT, _SECRET)


class Friend(Player):
    status = always(one_of(*RELATIONS))


class Token(Output):
    id = always(ID)
    label = or_null(TEXT)
    created_at = always(TIME)
    current = always(BOOLEAN, "This request was made with it.")


class IssuedToken(Token):
    token = always(TEXT, _SECRET)


class Inbox(Output):
    items = always(array(ref("InboxItem")))
    cursor = always(COUNT, "The `since` for the next request.")


class Standing(Output):
    rank = always(COUNT, "1 for the best.")
    player = nested(PlayerName)
    bot = always(BOOLEAN)
    xp = always(COUNT, "Within the period.")
    wins = always(COUNT, "Within the period.")
    rating = always(INTEGER)


FriendPage = page_of("FriendPage", Friend)
TokenPage = page_of("TokenPage", Token)
Leaderboard = page_of(
    "Leaderboard", Standing, you=nested(Standing, "Null if not on this list.", allow_none=True)
)
