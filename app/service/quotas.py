"""The limits on what one player or site can make the server store."""

from app.domain import events
from app.domain.errors import PlayerGone, Why
from app.domain.rules.errors import Refusal
from app.domain.table import Change, Table
from app.service.sites.limits import limit_of
from app.store import Store, UnitOfWork
from app.store.errors import Outage, Unavailable


def require_room(store: Store) -> None:
    """Answer 503 to a new player or game when Redis is nearly full."""
    if store.capacity.is_nearly_full():
        raise Unavailable(Outage.NEARLY_FULL)


def require_room_or_refuse(store: Store) -> None:
    """Like `require_room`, but with 409. A bot would retry a 503 for ever, and stop playing."""
    if store.capacity.is_nearly_full():
        raise Refusal(Why.NO_ROOM)


def check_new_game(work: UnitOfWork, table: Table) -> None:
    if table.terms.site and (site := work.store.sites.load(table.terms.site)):
        limit = limit_of(work.store, site, "open_games")
        work.site_games.require_fewer_open(
            site.id, limit, Refusal(Why.SITE_GAME_LIMIT, limit=limit)
        )


def check_newcomer(work: UnitOfWork, change: Change, event: events.Joined) -> None:
    if event.player_id and change.table.terms.origin != "tournament":  # nothing may hold up a round
        limit = work.settings.limit_open_games
        too_many = Refusal(Why.TOO_MANY_GAMES, limit=limit)
        deleted: Refusal = PlayerGone()
        banned = Refusal(Why.BANNED)
        if change.table.terms.origin == "site":  # the caller is the site, and not this player
            deleted = Refusal(Why.NO_PLAYER_FOR_SEAT, seat=event.seat)
            banned = Refusal(Why.SEAT_BANNED, seat=event.seat)
        work.players.require_may_play(event.player_id, if_deleted=deleted, if_banned=banned)
        work.games.require_fewer_open(event.player_id, limit, too_many)


def count_departure(
    work: UnitOfWork, change: Change, event: events.Left | events.TakenOver
) -> None:
    """Count a departure towards the limit on comebacks. Running out of time is not counted."""
    if event.reason != "clock" and not change.table.has_ended:
        table = change.table
        who = event.player_id if isinstance(event, events.Left) else table.player_at(event.seat)
        work.games.count_action(table, who or "computers", "left")


def check_comeback(
    work: UnitOfWork, change: Change, event: events.Joined | events.Reclaimed
) -> None:
    if limit := work.settings.limit_comebacks:
        why = Why.TOO_MANY_COMEBACKS if event.player_id else Why.TOO_MANY_COMPUTERS_REMOVED
        who, too_many = event.player_id or "computers", Refusal(why, limit=limit)
        work.games.require_actions_below(change.table, who, "left", limit + 1, too_many)


def count_wish(work: UnitOfWork, change: Change, event: events.WishChanged) -> None:
    if limit := work.settings.limit_comebacks:
        too_many = Refusal(Why.TOO_MANY_WISHES, limit=limit)
        work.games.require_actions_below(change.table, event.player_id, "wish", limit, too_many)
        work.games.count_action(change.table, event.player_id, "wish")


def count_reaction(work: UnitOfWork, change: Change, event: events.Reacted) -> None:
    if limit := work.settings.limit_reactions:
        table, too_many = change.table, Refusal(Why.TOO_MANY_REACTIONS, limit=limit)
        player = table.player_at(event.seat)
        work.games.require_actions_below(table, player, "reaction", limit, too_many)
        work.games.count_action(table, player, "reaction")


def count_rematch_offer(work: UnitOfWork, old: Table, player: str) -> None:
    if limit := work.settings.limit_rematches:
        too_many = Refusal(Why.TOO_MANY_REMATCHES, limit=limit)
        work.games.require_actions_below(old, player, "rematch", limit, too_many)
        work.games.count_action(old, player, "rematch")


def keep_ended_game(work: UnitOfWork, change: Change, event: events.Ended) -> None:
    """An abandoned lobby has no players, so it counts for the last one to leave."""
    leavers = [each.player_id for each in change.events if isinstance(each, events.Left)]
    for player in filter(None, [*change.table.players, *leavers]):
        work.expiry.keep(change.table, player)
    if site := change.table.terms.site:
        work.site_games.add_ended(site, change.table)
