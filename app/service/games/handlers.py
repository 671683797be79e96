"""What follows from each type of event. It is committed together with the event."""

from collections.abc import Callable, Iterable
from typing import Any

from app.domain import events, notices
from app.domain.rules.events import Event
from app.domain.scoring import day_of
from app.domain.table import Change, Table
from app.service import quotas
from app.service.games import scheduling
from app.service.games.news import notify, report_void
from app.service.tournaments import reports
from app.store import UnitOfWork
from app.store.inbox import Allowance


def handle_events(work: UnitOfWork, change: Change) -> None:
    for event in change.events:
        for handler in _HANDLERS.get(type(event), ()):
            handler(work, change, event)


def _announce_setup(work: UnitOfWork, change: Change, event: events.Dealt) -> None:
    if change.table.status == "setup":
        _notify_to_move(work, change.table, change.table.to_act)


def _announce_turn(work: UnitOfWork, change: Change, event: events.Turn) -> None:
    if event is _new_turn(change):
        _notify_to_move(work, change.table, event.to_act)


def _announce_turn_in_progress(work: UnitOfWork, change: Change, event: events.Reclaimed) -> None:
    if event.seat in change.table.to_act and not _new_turn(change):
        _notify_to_move(work, change.table, [event.seat])


def _announce_takeover(work: UnitOfWork, change: Change, event: events.TakenOver) -> None:
    table = change.table
    notify(work, table, table.player_at(event.seat), notices.SeatTakenOver(table.id))


def _announce_removal(work: UnitOfWork, change: Change, event: events.Left) -> None:
    if event.reason == "removed" and event.player_id:
        notify(work, change.table, event.player_id, notices.Removed(change.table.id))


def _announce_end(work: UnitOfWork, change: Change, event: events.Ended) -> None:
    for player in change.table.players:
        notify(work, change.table, player, notices.GameOver(change.table.id))


def _queue_consequences(work: UnitOfWork, change: Change, event: events.Ended) -> None:
    scheduling.schedule_tasks_after_end(work, change.table)


def _announce_void(work: UnitOfWork, change: Change, event: events.Voided) -> None:
    report_void(work, change.table)


def _count_active_player(work: UnitOfWork, change: Change, event: events.Moved) -> None:
    table = change.table
    if table.terms.site and event.by == "person":
        day = day_of(table.updated_at)
        work.site_games.count_active(table.terms.site, day, table.player_at(event.seat))


def _announce_guest(work: UnitOfWork, change: Change, event: events.Joined) -> None:
    table, guest = change.table, event.player_id
    if guest and table.status == "lobby" and table.host not in (None, event.seat):
        assert table.host is not None
        notice, allowance = (
            notices.GuestJoined(table.id, guest),
            Allowance(guest, "joins", per_hour=30),
        )
        notify(work, table, table.player_at(table.host), notice, allowance)


def _send_invitation(work: UnitOfWork, change: Change, event: events.Invited) -> None:
    table = change.table
    invitation = notices.Invitation(table.id, table.player_at(event.seat), table.code)
    work.friends.count_invitation(invitation.player_id, event.player_id)
    notify(work, table, event.player_id, invitation)


_HANDLERS: dict[type[Event], list[Callable[[UnitOfWork, Change, Any], None]]] = {
    events.Joined: [quotas.check_newcomer, quotas.check_comeback, _announce_guest],
    events.WishChanged: [quotas.count_wish],
    events.Dealt: [reports.announce_round, _announce_setup],
    events.Turn: [_announce_turn],
    events.Reclaimed: [quotas.check_comeback, _announce_turn_in_progress],
    events.TakenOver: [quotas.count_departure, _announce_takeover],
    events.Left: [quotas.count_departure, _announce_removal],
    events.Ended: [quotas.keep_ended_game, _announce_end, _queue_consequences, reports.report_end],
    events.Moved: [_count_active_player],
    events.Voided: [_announce_void, reports.report_void],
    events.Reacted: [quotas.count_reaction],
    events.Invited: [_send_invitation],
}


def _new_turn(change: Change) -> Event | None:
    """The `Turn` event that the change ends with, if the game is past set-up."""
    last = change.events[-1]
    return last if change.table.status == "playing" and isinstance(last, events.Turn) else None


def _notify_to_move(work: UnitOfWork, table: Table, seats: Iterable[int]) -> None:
    for seat in seats:
        if table.chairs[seat].is_person:
            notify(work, table, table.player_at(seat), notices.YourTurn(table.id))
