"""A table in play: the deal, moves, the clock, and computers that stand in for people."""

from typing import Literal

from app.domain import play
from app.domain.game import Event, Game, deal
from app.domain.moves import READY, Move
from app.domain.refusal import Refusal
from app.domain.table import STAND_IN, Change, Receipt, Status, Table, record

Mover = Literal["person", "clock", "computer"]


def deal_cards(table: Table, now: int) -> Change:
    game = deal(table.terms.rules, table.secrets.deck, len(table.chairs))
    seats = [
        {
            "seat": number,
            "player_id": chair.player,
            "computer": chair.computer,
            "face_up": [list(position) for position in seat.face_up],
            "hand": list(seat.hand),
            "face_down": list(seat.face_down),
        }
        for number, (chair, seat) in enumerate(zip(table.chairs, game.seats, strict=True))
    ]
    dealt = {"type": "dealt", "seats": seats, "stock_count": len(game.stock)}
    table = table._replace(game=game, status=game.phase, invitations=())
    return _next_turn(table, now, [dealt], restart_clock=True)


def receipt_for(table: Table, seat: int, move: Move, seq: int | None) -> Receipt | None:
    """The receipt of this very move, if the person has made it already."""
    receipt = table.chairs[seat].receipt
    return receipt if receipt and receipt.seq == seq and receipt.move.same_as(move) else None


def person_moves(table: Table, seat: int, move: Move, seq: int | None, now: int) -> Change:
    if receipt_for(table, seat, move, seq):
        return Change(table)
    require_seq(table, seat, seq)
    return make_move(table, seat, move, "person", now)


def require_seq(table: Table, seat: int, seq: int | None) -> None:
    """Refuse unless the person still holds the seat, at this count of moves if one is given."""
    _game_in_progress(table)
    chair = table.chairs[seat]
    if chair.computer:
        raise Refusal("taken_over", "A computer plays your seat. Reclaim it to move again.")
    if seq is not None and seq != chair.seq:
        raise Refusal(
            "stale_move",
            f"This move is for seq {seq}, but your seat is at {chair.seq}. Look again.",
        )


def make_move(table: Table, seat: int, move: Move, by: Mover, now: int) -> Change:
    """The one way in which a move is made, whoever makes it."""
    game, caused = play.apply(_game_in_progress(table), seat, move)
    chair = table.chairs[seat]
    receipt = Receipt(chair.seq, move, table.version + 1) if by == "person" else chair.receipt
    chair = chair._replace(seq=chair.seq + 1, receipt=receipt, missed_turn=by == "clock")
    table = table.with_chair(seat, chair, game=game, status=game.phase)
    events = [{"type": "move", "seat": seat, "move": move.as_dict(), "by": by}, *caused]
    if table.has_ended:
        return end(table, table.status, now, *events)
    if move.type in ("swap", "stack"):
        return record(table, now, *events)
    return _next_turn(table, now, events, restart_clock=table.status == "playing")


def time_out(table: Table, seat: int, move: Move, now: int) -> Change:
    """The first time the clock makes one move; the second time in a row it takes the seat."""
    if table.chairs[seat].missed_turn:
        return take_over(table, seat, "clock", now)
    return make_move(table, seat, READY if table.status == "setup" else move, "clock", now)


def take_over(table: Table, seat: int, reason: Literal["left", "clock"], now: int) -> Change:
    chair = table.chairs[seat]
    if not chair.is_person or seat in _game_in_progress(table).order:
        return Change(table)
    after = table.with_chair(seat, chair._replace(computer=STAND_IN, left_at=table.version + 1))
    event = {"type": "taken_over", "seat": seat, "computer": STAND_IN, "reason": reason}
    # A person who has gone out keeps the chair, so the computers finish the game for them.
    if not any(each.is_person for each in after.chairs):
        return end(after, "abandoned", now, event)
    return _changed_hands(table, after, event, now)


def reclaim(table: Table, seat: int, now: int) -> Change:
    game = _game_in_progress(table)
    chair = table.chairs[seat]
    if chair.is_person:
        return Change(table)
    if seat in game.order:
        raise Refusal("already_out", "The computer has already played your last card.")
    after = table.with_chair(seat, chair._replace(computer=None, left_at=None, missed_turn=False))
    event = {"type": "reclaimed", "seat": seat, "player_id": chair.player}
    if chair.missed_turn and seat in after.to_act:  # back before the stand-in has moved
        return _next_turn(after, now, [event], restart_clock=True)
    return _changed_hands(table, after, event, now)


def end(table: Table, status: Status, now: int, *events: Event) -> Change:
    table = table._replace(status=status, deadline=None, invitations=())
    return record(table, now, *events, {"type": "ended", "status": status, "result": table.result})


def require_not_over(table: Table) -> None:
    if table.has_ended:
        raise Refusal("game_over", f"The game is over ({table.status}).")


def _game_in_progress(table: Table) -> Game:
    require_not_over(table)
    if table.game is None:
        raise Refusal("move_not_allowed", "The cards are not dealt until the table is full.")
    return table.game


def _changed_hands(before: Table, after: Table, event: Event, now: int) -> Change:
    # The clock runs on, or leaving and reclaiming would be a way to stall the table.
    if before.to_act == after.to_act:
        return record(after, now, event)
    return _next_turn(after, now, [event], restart_clock=False)


def _next_turn(table: Table, now: int, events: list[Event], *, restart_clock: bool) -> Change:
    deadline = table.deadline
    if restart_clock and (seconds := table.turn_seconds):
        deadline = now + seconds * 1000
    turn = {"type": "turn", "to_act": table.to_act, "deadline": deadline}
    return record(table._replace(deadline=deadline, turn_began_at=now), now, *events, turn)
