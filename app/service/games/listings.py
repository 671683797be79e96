"""Paged lists of games, newest first. A game whose status has just changed is left out."""

from collections.abc import Sequence

from app.domain.table import Status
from app.service import views
from app.service.games.playing import view_for
from app.service.views import Json
from app.store import Store
from app.store.auth import Caller
from app.store.pages import Page, PageRequest


def public_games(
    store: Store, caller: Caller, statuses: Sequence[Status], request: PageRequest
) -> Page[Json]:
    games, cursor = store.games.public(caller.site, statuses, request)
    return Page(
        [view_for(store, caller, each) for each in games if each.table.status in statuses], cursor
    )


def own_games(
    store: Store, caller: Caller, statuses: Sequence[Status], request: PageRequest
) -> Page[Json]:
    games, cursor = store.games.of_player(caller.id, statuses, request)
    items = [
        view_for(store, caller, each)
        for each in games
        if caller.id in each.table.players and each.table.status in statuses
    ]
    return Page(items, cursor)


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
        if (inviter := dict(each.table.invitations).get(caller.id))
    ]
    return Page(items, cursor)
