"""Getting a game together: seats, the host, invitations and the rematch."""

from collections.abc import Sequence
from typing import Literal

from app.domain import turns
from app.domain.errors import Why
from app.domain.events import HostChanged, Invited, Joined, Left, RematchOpened
from app.domain.rules.errors import Refusal
from app.domain.rules.options import MIN_SEATS
from app.domain.table import Chair, Change, Secrets, Table, Terms, record

MAX_INVITATIONS = 50


def open_table(
    game_id: str,
    code: str,
    terms: Terms,
    secrets: Secrets,
    *,
    creator: str,
    seat_count: int,
    computers: Sequence[str],
    now: int,
) -> Change:
    free = [Chair()] * (seat_count - 1 - len(computers))
    chairs = (Chair(creator), *free, *(Chair(computer=level) for level in computers))
    table = Table(game_id, code, terms, secrets, chairs, now, now, host=None if terms.rated else 0)
    return _seated(table, [seat for seat, chair in enumerate(chairs) if not chair.is_free], now)


def deal_table(
    game_id: str, code: str, terms: Terms, secrets: Secrets, chairs: Sequence[Chair], now: int
) -> Change:
    """For a site, which fills every seat itself. Such a table has no host."""
    table = Table(game_id, code, terms, secrets, tuple(chairs), now, now)
    return _seated(table, list(range(len(chairs))), now)


def join(table: Table, player: str, now: int) -> Change:
    if table.seat_of(player) is not None:
        return Change(table)
    seat = _free_seats(table)[0]
    invitations = tuple(each for each in table.invitations if each[0] != player)
    return _seated(table.with_chair(seat, Chair(player), invitations=invitations), [seat], now)


def add_computer(table: Table, by: int, level: str, now: int) -> Change:
    _require_host(table, by)
    seat = _free_seats(table)[-1]
    return _seated(table.with_chair(seat, Chair(computer=level)), [seat], now)


def free_seat(table: Table, by: int, seat: int, now: int) -> Change:
    _require_host(table, by)
    _require_lobby(table)
    if seat >= len(table.chairs):
        raise Refusal(Why.NO_SUCH_SEAT, last=len(table.chairs) - 1)
    if table.chairs[seat].is_free:
        return Change(table)
    return _vacate(table, seat, "left" if seat == by else "removed", now)


def start(table: Table, by: int, now: int) -> Change:
    """Deal to those who are here, closing the gaps between their seats."""
    _require_host(table, by)
    if table.game is not None and not table.has_ended:
        return Change(table)  # so that the call is safe to repeat
    _require_lobby(table)
    chairs = tuple(chair for chair in table.chairs if not chair.is_free)
    if len(chairs) < MIN_SEATS:
        raise Refusal(Why.TOO_FEW_PLAYERS)
    host = chairs.index(table.chairs[by])
    return turns.deal_cards(table._replace(chairs=chairs, host=host), now)


def leave(table: Table, seat: int, now: int) -> Change:
    if table.has_ended:
        return Change(table)
    if table.status == "lobby":
        return _vacate(table, seat, "left", now)
    return turns.take_over(table, seat, "left", now)


def invite(table: Table, by: int, guest: str, now: int) -> Change:
    if table.seat_of(guest) is not None:
        raise Refusal(Why.ALREADY_SEATED)
    _free_seats(table)
    if guest in dict(table.invitations):
        return Change(table)
    if len(table.invitations) >= MAX_INVITATIONS:
        raise Refusal(Why.TOO_MANY_INVITATIONS, limit=MAX_INVITATIONS)
    table = table._replace(invitations=(*table.invitations, (guest, table.player_at(by))))
    return record(table, now, Invited(by, guest))


def announce_rematch(table: Table, by: int, game_id: str, now: int) -> Change:
    if table.rematch == game_id:
        return Change(table)
    return record(table._replace(rematch=game_id), now, RematchOpened(by, game_id))


def _seated(table: Table, seats: list[int], now: int) -> Change:
    events = [
        Joined(seat, table.chairs[seat].player, table.chairs[seat].computer) for seat in seats
    ]
    change = record(table, now, *events)
    if any(chair.is_free for chair in table.chairs):
        return change
    return change.then(turns.deal_cards(change.table, now))


def _vacate(table: Table, seat: int, reason: Literal["left", "removed"], now: int) -> Change:
    player = table.chairs[seat].player
    left = Left(seat, player, reason)
    invitations = tuple(each for each in table.invitations if each[1] != player)
    table = table.with_chair(seat, Chair(), invitations=invitations)
    people = [number for number, chair in enumerate(table.chairs) if chair.is_person]
    if not people:
        return turns.end(table._replace(host=None), "abandoned", now, left)
    if seat != table.host:
        return record(table, now, left)
    host = next((number for number in people if number > seat), people[0])
    changed = HostChanged(host, table.player_at(host))
    return record(table._replace(host=host), now, left, changed)


def _free_seats(table: Table) -> list[int]:
    turns.require_not_over(table)
    if table.status != "lobby":
        raise Refusal(Why.TABLE_FULL)
    return [seat for seat, chair in enumerate(table.chairs) if chair.is_free]


def _require_lobby(table: Table) -> None:
    turns.require_not_over(table)
    if table.status != "lobby":
        raise Refusal(Why.ALREADY_STARTED)


def _require_host(table: Table, seat: int) -> None:
    if table.terms.rated:
        raise Refusal(Why.NO_HOST)
    if table.host != seat:
        raise Refusal(Why.NOT_HOST)
