"""A table as JSON, for one caller. Every card in it comes through `app.domain.sight`."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from app.domain.advice import advice_first
from app.domain.effects import demand_of, effects
from app.domain.game import Event
from app.domain.refusal import Refusal
from app.domain.scoring import xp_won
from app.domain.sight import SeatSight, Sight, observe, witness
from app.domain.table import Table

Json = dict[str, Any]
Names = Mapping[str, str]

DELETED_NAME = "Deleted player"
_UNDEALT = SeatSight(0, ((), (), ()), (), ready=False, setup_moves=0, place=None)


def timestamp(ms: int) -> str:
    return datetime.fromtimestamp(ms / 1000, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def view(table: Table, seat: int | None, names: Names, events: Iterable[Event] = ()) -> Json:
    sight = observe(table.game, seat) if table.game else None
    shown = preview(table, names)
    for number, entry in enumerate(shown["seats"]):
        cards = sight.seats[number] if sight else _UNDEALT
        entry["ready"] = cards.ready
        entry["place"] = cards.place
        entry["hand_count"] = cards.hand_count
        entry["face_up"] = [list(position) for position in cards.face_up]
        entry["face_down"] = list(cards.face_down)
    return shown | {
        "version": table.version,
        "deck_hash": table.secrets.deck_hash if sight else None,
        "to_act": table.to_act,
        "deadline": timestamp(table.deadline) if table.deadline else None,
        "moves_played": sight.moves_played if sight else 0,
        "direction": sight.direction if sight else 1,
        "next_card": _next_card(sight) if sight and table.status == "playing" else None,
        "stock_count": sight.stock_count if sight else 0,
        "burned_count": len(sight.burned) if sight else 0,
        "pile": list(sight.pile) if sight else [],
        "you": None if seat is None else _you(table, seat, sight),
        "result": table.result,
        "rematch_id": table.rematch,
        "events": [_event(witness(event, seat)) for event in events],
    }


def preview(table: Table, names: Names) -> Json:
    """The terms of a table and who sits at it, with no cards."""
    terms = table.terms
    return {
        "id": table.id,
        "status": table.status,
        "code": table.code,
        "practice": terms.practice,
        "rated": terms.rated,
        "visibility": "public" if terms.public else "private",
        "preset": terms.preset,
        "rules": terms.rules._asdict(),
        "turn_seconds": table.turn_seconds,
        "computer_delay_ms": terms.computer_delay_ms,
        "created_at": timestamp(table.created_at),
        "host": table.host,
        "seat_count": len(table.chairs),
        "seats": [
            {
                "seat": seat,
                "player": named(chair.player, names) if chair.player else None,
                "computer": chair.computer,
            }
            for seat, chair in enumerate(table.chairs)
        ],
    }


def require_replay(table: Table) -> None:
    if not table.has_ended:
        raise Refusal("not_over", "The replay shows every card, so it opens when the game ends.")
    if table.game is None:
        raise Refusal("never_dealt", "This table was abandoned before the deal.")


def replay(table: Table, names: Names, events: list[Event]) -> Json:
    require_replay(table)
    return preview(table, names) | {
        "result": table.result,
        "deck": list(table.secrets.deck),
        "salt": table.secrets.salt,
        "deck_hash": table.secrets.deck_hash,
        "moves": [
            {"seat": event["seat"], "move": event["move"]}
            for event in events
            if event["type"] == "move"
        ],
        "events": [_event(event) for event in events],
    }


def named(player: str, names: Names) -> Json:
    return {"id": player, "name": names.get(player, DELETED_NAME)}


def _you(table: Table, seat: int, sight: Sight | None) -> Json:
    chair = table.chairs[seat]
    moves = advice_first(sight) if sight and chair.is_person and seat in table.to_act else []
    return {
        "seat": seat,
        "seq": chair.seq,
        "hand": list(sight.hand) if sight else [],
        "legal_moves": [{**move.as_dict(), "seq": chair.seq} for move in moves],
        "taken_over": not chair.is_person,
        "xp_won": xp_won(table, seat),
    }


def _next_card(sight: Sight) -> Json:
    must_be, rank = demand_of(sight.pile, sight.rules)
    always = [each for each, effect in effects(sight.rules).items() if effect.always_fits]
    return {"must_be": must_be, "rank": rank, "always_fit": always}


def _event(event: Event) -> Json:
    if event["type"] == "turn" and event["deadline"]:
        return event | {"deadline": timestamp(event["deadline"])}
    return event
