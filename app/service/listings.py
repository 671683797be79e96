"""Paged lists of games, newest first."""

from collections.abc import Callable, Sequence

from app.service import views
from app.service.palace import Palace
from app.service.playing import view_for
from app.service.views import Json
from app.store import games, keys
from app.store.games import Snapshot
from app.store.gate import Caller
from app.store.paging import PageRequest, page


def public_games(
    palace: Palace, caller: Caller, statuses: Sequence[str], request: PageRequest
) -> Json:
    def item(snapshot: Snapshot) -> Json | None:
        return view_for(caller, snapshot) if snapshot.table.status in statuses else None

    return _listing(palace, [keys.public_games(status) for status in statuses], request, item)


def own_games(
    palace: Palace, caller: Caller, statuses: Sequence[str], request: PageRequest
) -> Json:
    def item(snapshot: Snapshot) -> Json | None:
        listed = caller.id in snapshot.table.players and snapshot.table.status in statuses
        return view_for(caller, snapshot) if listed else None

    return _listing(palace, [keys.games_of(caller.id, each) for each in statuses], request, item)


def invitations(palace: Palace, caller: Caller, request: PageRequest) -> Json:
    def item(snapshot: Snapshot) -> Json | None:
        table = snapshot.table
        if (inviter := dict(table.invitations).get(caller.id)) is None:
            return None
        return {
            "game_id": table.id,
            "code": table.code,
            "invited_by": views.named(inviter, snapshot.names),
            "table": views.preview(table, snapshot.names),
        }

    return _listing(palace, [keys.invitations(caller.id)], request, item)


def _listing(
    palace: Palace, lists: list[str], request: PageRequest, item: Callable[[Snapshot], Json | None]
) -> Json:
    """`item` gives None for a game that has left the list since the list was read."""
    members, cursor = page(palace.db, lists, request)
    items = map(item, games.load_listed(palace.db, members))
    return {"items": [each for each in items if each], "next": cursor}
