"""The parts of a view that describe the cards, as JSON. The server adds players and clocks."""

from typing import Any

from .effects import demand_of, effects, is_exempt
from .sight import SeatSight, Sight

Json = dict[str, Any]


def seat_view(seat: SeatSight) -> Json:
    return {
        "ready": seat.ready,
        "place": seat.place,
        "hand_count": seat.hand_count,
        "face_up": [list(position) for position in seat.face_up],
        "face_down": list(seat.face_down),
    }


def next_card(sight: Sight) -> Json:
    must_be, rank = demand = demand_of(sight.pile, sight.rules)
    special = (each for each, effect in effects(sight.rules).items() if effect.always_fits)
    always = [each for each in special if is_exempt(each, demand, sight.rules)]
    return {"must_be": must_be, "rank": rank, "always_fit": always}
