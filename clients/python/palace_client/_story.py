"""What has happened since a player's last turn, for `describe`."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

_Json = Mapping[str, Any]

_MOST_DEEDS = 40
_MOST_CARDS = 6
_PLAIN_DEEDS = {
    "reversed": "reversed the direction",
    "went_out": "went out",
    "resigned": "resigned",
    "taken_over": "got replaced by a computer",
    "reclaimed": "came back",
}


def seat_name(view: _Json, seat: int) -> str:
    return "you" if view["you"] and seat == view["you"]["seat"] else f"seat {seat}"


def story(view: _Json) -> str:
    """One sentence for each seat's turn, from the player's own last move on."""
    events = _since_own_move(view)
    deeds = [(event["seat"], deed) for event in events if (deed := _deed(view, event))]
    sentences = [
        f"{seat_name(view, seat).capitalize()} {', '.join(deed for _, deed in own)}."
        for seat, own in groupby(deeds[-_MOST_DEEDS:], itemgetter(0))
    ]
    return " ".join(["...", *sentences] if len(deeds) > _MOST_DEEDS else sentences)


def _since_own_move(view: _Json) -> Sequence[_Json]:
    """A move that the clock or a computer made for the player is news to them too."""
    events: Sequence[_Json] = view.get("events", ())
    own = [
        index
        for index, event in enumerate(events)
        if event["type"] == "move"
        and view["you"]
        and event["seat"] == view["you"]["seat"]
        and event.get("by", "person") == "person"
    ]
    return events[own[-1] :] if own else events


def _deed(view: _Json, event: _Json) -> str | None:
    match event["type"]:
        case "move" if event.get("by") == "clock":
            return ", ".join(filter(None, ["ran out of time", _move(event["move"])]))
        case "move":
            return _move(event["move"])
        case "revealed":
            return f"turned up {event['card']} ({'fits' if event['fits'] else 'does not fit'})"
        case "picked_up" if len(event["cards"]) > _MOST_CARDS:
            return f"picked up {len(event['cards'])} cards"
        case "picked_up":
            return f"picked up {' '.join(event['cards'])}"
        case "burned" if view["rules"].get("jokers") == "pickup" and event["cards"][0][0] == "X":
            return None  # only the jokers left the game, and the pick-up is told next
        case "burned":
            return "burned the pile"
        case "drew" if "cards" in event:
            return f"drew {' '.join(event['cards'])}"
        case "skipped":
            return f"skipped {' and '.join(seat_name(view, seat) for seat in event['seats'])}"
        case "reacted":
            return f"reacted with {event['reaction']}"
    return _PLAIN_DEEDS.get(event["type"])


def _move(move: _Json) -> str | None:
    match move["type"]:
        case "play":
            return f"played {' '.join(move['cards'])}"
        case "swap":
            return f"swapped {move['hand']} for face-up {move['face_up']}"
        case "stack":
            return f"stacked {move['hand']}"
        case "chance":
            return "took a chance"
        case "flip":
            return "flipped a card"
    return None  # a pick-up has an event of its own
