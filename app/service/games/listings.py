"""Paged lists of games, newest first. A game whose status has just changed is left out."""

from collections.abc import Sequence

from app.domain.table import Status
from app.service import views
from app.service.games.playing import views_for
from app.service.views import Json
from app.store import Store
from app.store.auth import Caller
from app.store.pages import Page, PageRequest
from app.store.site_games import GameFilter
from app.store.snapshot import Snapshot


def public_games(
    store: Store,
    caller: Caller,
    statuses: Sequence[Status],
    request: PageRequest,
    *,
    extra_cards: bool,
) -> Page[Json]:
    page = store.games.public(caller.site, statuses, request, extra_cards=extra_cards)
    if caller.player:  # a table is not offered to someone who has a block with one of its players
        lobbies = [game for game in page.items if game.table.status == "lobby"]
        waiting = list({player for game in lobbies for player in game.table.players})
        blocked = store.friends.blocked_either_way(caller.player, waiting)
        hidden = {game.id for game in lobbies if blocked.intersection(game.table.players)}
        page = Page([game for game in page.items if game.id not in hidden], page.next)
    return _views(store, caller, page, GameFilter(statuses))


def own_games(
    store: Store, caller: Caller, statuses: Sequence[Status], request: PageRequest
) -> Page[Json]:
    page = store.games.of_player(caller.id, statuses, request)
    return _views(store, caller, page, GameFilter(statuses, player=caller.id))


def site_games(
    store: Store, caller: Caller, wanted: GameFilter, request: PageRequest
) -> Page[Json]:
    return _views(store, caller, store.games.of_site(caller.site_id, request, wanted), wanted)


def invitations(store: Store, caller: Caller, request: PageRequest) -> Page[Json]:
    games, cursor = store.games.inviting(caller.id, request)
    items = [
        {
            "game_id": each.table.id,
            "code": each.table.code,
            "invited_by": views.named(inviter, each.names),
            "table": views.preview(each.table, each.names),
        }
        for each in games
        if (inviter := each.table.inviter_of(caller.id))
    ]
    return Page(items, cursor)


def _views(store: Store, caller: Caller, page: Page[Snapshot], wanted: GameFilter) -> Page[Json]:
    games = [
        game
        for game in page.items
        if game.table.status in wanted.statuses and wanted.player in (None, *game.table.players)
    ]
    return Page(views_for(store, caller, games), page.next)
