"""Getting a game together: seats, the host, invitations and the rematch."""

from collections.abc import Sequence

from app.domain import turns
from app.domain.refusal import Refusal
from app.domain.rules import MIN_SEATS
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
        raise Refusal("not_found", f"This table has seats 0 to {len(table.chairs) - 1}.")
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
        raise Refusal("too_few_players", "A game needs two: wait for someone or add a computer.")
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
        raise Refusal("already_seated", "That player already has a seat at this table.")
    _free_seats(table)
    if guest in dict(table.invitations):
        return Change(table)
    if len(table.invitations) >= MAX_INVITATIONS:
        raise Refusal("limit_reached", f"A table can have {MAX_INVITATIONS} open invitations.")
    inviter = table.chairs[by].player
    assert inviter is not None
    table = table._replace(invitations=(*table.invitations, (guest, inviter)))
    return record(table, now, {"type": "invited", "seat": by, "player_id": guest})


def announce_rematch(table: Table, by: int, game_id: str, now: int) -> Change:
    if table.rematch == game_id:
        return Change(table)
    event = {"type": "rematch", "seat": by, "game_id": game_id}
    return record(table._replace(rematch=game_id), now, event)


def _seated(table: Table, seats: list[int], now: int) -> Change:
    events = [
        {"type": "joined", "seat": seat, "player_id": chair.player, "computer": chair.computer}
        for seat, chair in enumerate(table.chairs)
        if seat in seats
    ]
    change = record(table, now, *events)
    if any(chair.is_free for chair in table.chairs):
        return change
    return change.then(turns.deal_cards(change.table, now))


def _vacate(table: Table, seat: int, reason: str, now: int) -> Change:
    player = table.chairs[seat].player
    left = {"type": "left", "seat": seat, "player_id": player, "reason": reason}
    invitations = tuple(each for each in table.invitations if each[1] != player)
    table = table.with_chair(seat, Chair(), invitations=invitations)
    people = [number for number, chair in enumerate(table.chairs) if chair.is_person]
    if not people:
        return turns.end(table._replace(host=None), "abandoned", now, left)
    if seat != table.host:
        return record(table, now, left)
    host = next((number for number in people if number > seat), people[0])
    changed = {"type": "host_changed", "seat": host, "player_id": table.chairs[host].player}
    return record(table._replace(host=host), now, left, changed)


def _free_seats(table: Table) -> list[int]:
    turns.require_not_over(table)
    if table.status != "lobby":
        raise Refusal("table_full", "Every seat is taken and the cards are dealt.")
    return [seat for seat, chair in enumerate(table.chairs) if chair.is_free]


def _require_lobby(table: Table) -> None:
    turns.require_not_over(table)
    if table.status != "lobby":
        raise Refusal("already_started", "The cards are dealt, so the seats are fixed.")


def _require_host(table: Table, seat: int) -> None:
    if table.terms.rated:
        raise Refusal("forbidden", "A quick table has no host; it starts when it is full.")
    if table.host != seat:
        raise Refusal("forbidden", "Only the host of the table may do this.")
