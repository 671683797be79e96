"""What a site's backend does with its key: its players, and games among them."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from app.domain import lobby
from app.domain.errors import Why
from app.domain.player import Player
from app.domain.rules.errors import Refusal
from app.domain.site import Site
from app.domain.table import Chair, Secrets, Terms
from app.service import ids, quotas
from app.service.games import commits, scheduling
from app.service.idempotency import Begin, Idempotency, at_most_once
from app.service.players import names
from app.service.retry import retrying
from app.service.sites.limits import limit_of
from app.store import Store
from app.store.auth import Caller
from app.store.snapshot import Snapshot


class Seat(NamedTuple):
    external_id: str | None = None
    computer: str | None = None


def own_site(store: Store, caller: Caller) -> Site:
    if site := store.sites.load(caller.site_id):
        return site
    raise Refusal(Why.TOKEN_UNKNOWN)


def find(store: Store, caller: Caller, external_id: str) -> Player:
    if player := store.players.by_external_id(caller.site_id, external_id):
        return player
    raise Refusal(Why.NO_SUCH_SITE_PLAYER)


def put_player(
    store: Store, caller: Caller, external_id: str, fields: dict[str, Any]
) -> tuple[Player, bool]:
    """The player, and whether it is new."""
    names.require_allowed(store.settings, fields["name"])

    @cache  # counted once, however many attempts it takes
    def count_sign_up() -> int:
        """Returns how many players the site may have."""
        quotas.require_room(store)
        limit = limit_of(store, site := own_site(store, caller), "registrations")
        store.rate_limits.count_per_hour("registrations", site.id, limit, Why.TOO_MANY_SITE_PLAYERS)
        return limit_of(store, site, "players")

    def attempt() -> tuple[Player, bool]:
        before, work = store.players.by_external_id(caller.site_id, external_id), store.begin()
        if before is None:
            work.sites.require_fewer_players(caller.site_id, count_sign_up())
        blank = Player(ids.new_id(), "", False, caller.now)
        blank = blank._replace(site=caller.site_id, external_id=external_id)
        player = (before or blank)._replace(**fields)
        if player != before:
            work.sites.require_live(caller.site_id)
            work.players.save(before, player)
        work.commit()
        if before and before.bot != player.bot:
            scheduling.recheck_quick_tables(store, player.id)
        return player, before is None

    return retrying(attempt)


def create_game(
    store: Store,
    caller: Caller,
    seats: Sequence[Seat],
    terms: Terms,
    secrets: Secrets,
    idempotency: Idempotency,
) -> Snapshot:
    terms = terms._replace(origin="site", site=caller.site_id)

    def chair_for(number: int, seat: Seat) -> Chair:
        if seat.external_id is None:
            return Chair(computer=seat.computer)
        if not (player := store.players.by_external_id(caller.site_id, seat.external_id)):
            raise Refusal(Why.NO_PLAYER_FOR_SEAT, seat=number)
        if player.banned:
            raise Refusal(Why.SEAT_BANNED, seat=number)
        return Chair(player.id)

    def attempt(begin: Begin) -> Snapshot:
        quotas.require_room(store)
        game_id, chairs = ids.new_id(), [chair_for(*each) for each in enumerate(seats)]
        change = lobby.deal_table(game_id, ids.new_code(), terms, secrets, chairs, caller.now)
        game = commits.commit_new(begin(game_id), change)
        game.names = store.players.names(game.table.players)
        return game

    return at_most_once(store, caller, idempotency, attempt)
