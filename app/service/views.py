"""Tables and players as JSON. Every card in a view comes through `observe` or `seen_by`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from time import gmtime, strftime
from typing import Any

from app.domain.events import Moved, Turn
from app.domain.player import Named, Player
from app.domain.rules.advice import advice_first
from app.domain.rules.sight import SeatSight, Sight, observe
from app.domain.rules.views import next_card, seat_view
from app.domain.scoring import no_points_reason, xp_won
from app.domain.series import scores_by_seat
from app.domain.table import Table, TimedEvent

Json = dict[str, Any]
Names = Mapping[str, Named]

DELETED_NAME = "Deleted player"
_UNDEALT = SeatSight(0, ((), (), ()), (), ready=False, setup_moves=0, place=None)


@lru_cache(maxsize=256)  # the events of a reply share a few times
def timestamp(ms: int) -> str:
    return strftime("%Y-%m-%dT%H:%M:%S", gmtime(ms // 1000)) + f".{ms % 1000:03}Z"


def timestamp_or_null(ms: int | None) -> str | None:
    return None if ms is None else timestamp(ms)


def view(table: Table, seat: int | None, names: Names, events: Sequence[TimedEvent] = ()) -> Json:
    """The game as this seat may see it, or as a spectator may if `seat` is None.

    `events` are the latest ones, up to the table's version. `rematch`, `rematch_answers` and
    `you.rating_change` need more than the table, so they are left null for the caller to fill in.
    """
    sight = observe(table.game, seat) if table.game else None
    shown = preview(table, names)
    for number, entry in enumerate(shown["seats"]):
        entry |= seat_view(sight.seats[number] if sight else _UNDEALT)
    return shown | {
        "version": table.version,
        "deck_hash": table.secrets.deck_hash if sight else None,
        "to_act": table.to_act,
        "deadline": timestamp_or_null(table.deadline),
        "moves_played": sight.moves_played if sight else 0,
        "direction": sight.direction if sight else 1,
        "next_card": next_card(sight) if sight and table.status == "playing" else None,
        "stock_count": sight.stock_count if sight else 0,
        "burned_count": len(sight.burned) if sight else 0,
        "pile": list(sight.pile) if sight else [],
        "you": None if seat is None else _you(table, seat, sight),
        "result": _result(table),
        "rematch_id": table.rematch.game_id if table.rematch else None,
        "rematch": None,
        "rematch_answers": None,
        "series": _series(table) if table.terms.rematch_of else None,
        "events": _numbered(table, [TimedEvent(event.seen_by(seat), at) for event, at in events]),
    }


def preview(table: Table, names: Names) -> Json:
    """The terms of a table and who sits at it, with no cards."""
    terms, ended_at = table.terms, table.ending and table.ending.at
    return {
        "id": table.id,
        "status": table.status,
        "code": table.code,
        "practice": table.is_practice,
        "rated": table.is_rated,
        "visibility": "public" if terms.public else "private",
        "tag": terms.tag,
        "preset": terms.preset,
        "rules": terms.rules._asdict(),
        "turn_seconds": table.turn_seconds,
        "computer_delay_ms": terms.computer_delay_ms,
        "created_at": timestamp(table.created_at),
        "started_at": timestamp_or_null(table.started_at),
        "ended_at": timestamp(ended_at) if ended_at else None,
        "end_reason": table.ending.reason if table.ending else None,
        "assisted": table.stakes.hint_taken,
        "voided": table.stakes.voided,
        "allow_hints": terms.allow_hints,
        "allow_rematch": terms.allow_rematch,
        "reveal_at": timestamp_or_null(terms.reveal_at),
        "rematch_of": terms.rematch_of,
        "tournament_id": table.tournament_id,
        "tournament_round": terms.round.number if terms.round else None,
        "round_ends_at": timestamp(terms.round.ends_at) if terms.round else None,
        "host": table.host,
        "seat_count": len(table.chairs),
        "seats": [
            {
                "seat": seat,
                "player": named(chair.player, names) if chair.player else None,
                "computer": chair.computer,
                "left": chair.left,
            }
            for seat, chair in enumerate(table.chairs)
        ],
    }


def replay(table: Table, names: Names, events: Sequence[TimedEvent]) -> Json:
    assert table.has_ended, "A replay shows every card."
    return preview(table, names) | {
        "result": _result(table),
        "deck": list(table.secrets.deck),
        "salt": table.secrets.salt,
        "deck_hash": table.secrets.deck_hash,
        "moves": [
            {"seat": event.seat, "move": event.move.as_dict()}
            for event, _ in events
            if isinstance(event, Moved)
        ],
        "events": _numbered(table, events),
    }


def profile(player: Player) -> Json:
    return {
        "id": player.id,
        "name": player.name,
        "bot": player.bot,
        "created_at": timestamp(player.created_at),
        "xp": player.xp,
        "wins": player.wins,
        "losses": player.losses,
        "games": player.games,
        "rating": player.rating,
        "rated_games": player.rated_games,
        "provisional": player.is_provisional,
        "open_to_invitations": player.open_to_invitations,
        "extra_cards": player.extra_cards,
    }


def site_profile(player: Player) -> Json:
    """A profile with the fields that only the player's site and the operator may see."""
    return profile(player) | {"external_id": player.external_id, "banned": player.banned}


def feed_item(stored: Json) -> Json:
    return stored | {"at": timestamp(stored["at"])}


def named(player: str, names: Names) -> Json:
    name, bot = names.get(player, (DELETED_NAME, False))
    return {"id": player, "name": name, "bot": bot}


def _you(table: Table, seat: int, sight: Sight | None) -> Json:
    chair = table.chairs[seat]
    moves = advice_first(sight) if sight and chair.is_person and seat in table.to_act else []
    return {
        "seat": seat,
        "seq": chair.seq,
        "hand": list(sight.hand) if sight else [],
        "legal_moves": [{**move.as_dict(), "seq": chair.seq} for move in moves],
        "taken_over": not chair.is_person,
        "missed_turn": chair.missed_turn and chair.is_person and _is_still_playing(table, seat),
        "no_points_reason": no_points_reason(table, seat),
        "xp_won": xp_won(table, seat),
        "rating_change": None,
    }


def _is_still_playing(table: Table, seat: int) -> bool:
    return not table.has_ended and table.place_of(seat) is None


def _result(table: Table) -> Json | None:
    result = table.result
    return asdict(result) | {"order": list(result.order)} if result else None


def _series(table: Table) -> Json:
    scores = [
        {"seat": seat, "wins": score.wins, "losses": score.losses, "points": score.points}
        for seat, score in enumerate(scores_by_seat(table))
    ]
    return {"number": table.terms.series.number, "scores": scores}


def _numbered(table: Table, events: Sequence[TimedEvent]) -> list[Json]:
    shown = []
    for n, (event, at) in enumerate(events, table.version - len(events) + 1):
        shown.append({"n": n, "at": timestamp(at) if at else None, **event.as_dict()})
        if isinstance(event, Turn) and event.deadline:
            shown[-1]["deadline"] = timestamp(event.deadline)
    return shown
