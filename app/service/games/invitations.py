"""Inviting someone to a table, and declining an invitation or a rematch."""

from app.domain import lobby
from app.domain.errors import Why
from app.domain.notices import InvitationDeclined
from app.domain.rules.errors import Refusal
from app.service.games import commits, seating
from app.service.games.access import own_seat
from app.service.games.news import notify
from app.service.retry import retrying
from app.store import Store
from app.store.auth import Caller
from app.store.pages import PageRequest
from app.store.snapshot import Snapshot


def invite(store: Store, caller: Caller, game: Snapshot, guest: str) -> Snapshot:
    own_seat(game.table, caller.id)
    if game.table.is_rated:
        raise Refusal(Why.QUICK_MATCH_ONLY)
    if not _may_invite(store, caller, guest):
        raise Refusal(Why.NOT_A_FRIEND)
    return seating.act(
        store, caller, game, lambda table, by, now: lobby.invite(table, by, guest, now)
    )


def decline(store: Store, player: str, game_id: str, *, even_if_full: bool = False) -> None:
    """Decline an invitation, if there is one. For a rematch, either game's id will do."""

    def attempt() -> None:
        game = store.games.load(game_id)
        if game and game.table.rematch and player in game.table.players:
            game = store.games.load(game.table.rematch.game_id)
        if not game or not (inviter := dict(game.table.invitations).get(player)):
            return
        table, work = game.table, store.begin(even_if_full=even_if_full)
        notice = InvitationDeclined(table.id, player, table.terms.rematch_of)
        for each in table.players if player in table.terms.rematch_players else [inviter]:
            notify(work, table._replace(updated_at=game.now), each, notice)
        commits.commit(work, game, lobby.decline(table, player, game.now))

    retrying(attempt)


def decline_all(store: Store, player: str, sent_by: str | None = None) -> None:
    """Decline a player's invitations, so that nobody waits for someone who will never come."""
    request: PageRequest | None = PageRequest(limit=100)
    while request:
        games, cursor = store.games.inviting(player, request)
        for game in games:
            if sent_by in (None, dict(game.table.invitations).get(player)):
                decline(store, player, game.table.id, even_if_full=True)
        request = request._replace(cursor=cursor) if cursor else None


def _may_invite(store: Store, caller: Caller, guest_id: str) -> bool:
    guest = store.players.load([guest_id]).get(guest_id)
    if not guest or guest.site != caller.site or guest.banned:
        return False
    is_open = guest.open_to_invitations or store.friends.relation(caller.id, guest_id) == "friend"
    return is_open and not store.friends.blocked_either_way(caller.id, [guest_id])
