"""Everything that is stored about one player, in one reply."""

from app.domain.errors import Why
from app.domain.player import Player
from app.domain.table import STATUSES
from app.service.games.playing import views_for
from app.service.players import history, profiles
from app.service.sites.external_ids import with_external_ids
from app.service.tournaments import following
from app.service.views import Json, profile, site_profile
from app.store import Store
from app.store.auth import Caller
from app.store.history import RESULTS_KEPT
from app.store.pages import PageRequest

_ITEMS_PER_READ = 20  # other requests are served between two reads


def export_own(store: Store, caller: Caller) -> Json:
    limit = store.settings.limit_exports
    store.rate_limits.count_per_hour("exports", caller.id, limit, Why.TOO_MANY_EXPORTS)
    player = profiles.find(store, caller, caller.id)
    games = _games(store, caller.as_spectator(), player)
    return {"profile": profile(player), **_without_games(store, caller, player), "games": games}


def export_for_site(store: Store, caller: Caller, player: Player) -> Json:
    rest = with_external_ids(store, caller, _without_games(store, caller, player))
    return {"profile": site_profile(player), **rest, "games": _games(store, caller, player)}


def _without_games(store: Store, caller: Caller, player: Player) -> Json:
    relations = dict(store.friends.all_relations(player.id))
    friends = store.players.load(list(relations)).values()
    blocked = store.players.load(store.friends.all_blocks(player.id)).values()
    return {
        "stats": history.statistics(player),
        "results": history.results(store, player.id, None, PageRequest(RESULTS_KEPT)).items,
        "friends": [profile(each) | {"status": relations[each.id]} for each in friends],
        "blocks": list(map(profile, blocked)),
        "tournaments": _tournaments(store, caller._replace(player=player.id)),
    }


def _tournaments(store: Store, player: Caller) -> list[Json]:
    views: list[Json] = []
    request = PageRequest(_ITEMS_PER_READ)
    while True:
        found, cursor = store.tournaments.of_player(player.id, request)
        views += [following.view_for(store, player, read) for read in found]
        if not cursor:
            return views
        request = request._replace(cursor=cursor)


def _games(store: Store, spectator: Caller, player: Player) -> list[Json]:
    """As a spectator sees them, since an export is a file that may be passed on in mid-game."""
    views: list[Json] = []
    request = PageRequest(_ITEMS_PER_READ)
    while True:
        games, cursor = store.games.of_player(player.id, STATUSES, request)
        views += views_for(store, spectator, games)
        if not cursor:
            return views
        request = request._replace(cursor=cursor)
