"""Turns the fields of a record in format 2 into those of format 3."""

from typing import Any

from app.domain.table import OPEN_STATUSES

Fields = dict[str, Any]

_REASON_FOR = {"finished": "played_out", "interrupted": "move_limit"}


def table(fields: Fields) -> Fields:
    """Format 2 had flags where format 3 has a mode, an origin, stakes and an ending."""
    terms, status = fields["terms"], fields.get("status", "lobby")
    rated, practice = terms.pop("rated", False), terms.pop("practice", False)
    capped = fields.pop("capped", [])
    terms["mode"] = "practice" if practice else "rated" if rated else "casual"
    terms["origin"] = _origin(fields, rated)
    fields["stakes"] = {"capped_pairs": capped, "hint_taken": fields.pop("assisted", False)}
    if status not in OPEN_STATUSES:
        fields["ending"] = {
            "at": fields.pop("ended_at", None),
            "reason": "no_show" if fields.pop("called_off", False) else _REASON_FOR.get(status),
            "no_shows": fields.pop("no_shows", []),
            "was_played": not fields.pop("unplayed", False),
        }
    if terms["origin"] == "quick_match" and status == "lobby":
        for chair in fields["chairs"]:
            if chair.get("player"):  # a seat that was taken in format 1 has no wish
                chair.setdefault("wish", {"asked_at": fields["updated_at"]})
    for chair in fields["chairs"]:
        walked_out = chair.pop("walked_out", False)
        if chair.get("player") and chair.get("computer"):
            chair["left"] = "left" if walked_out else "clock"
    if fields.get("rematch"):
        fields["rematch"] = {"game_id": fields["rematch"], "by": fields.pop("rematch_by", None)}
    return fields


def player(fields: Fields) -> Fields:
    """A player without the list of opponents signed up before there was such a list."""
    return fields | {"settles_by_games_alone": "rated_opponents" not in fields}


def review(fields: Fields) -> Fields:
    """It had a flag where format 3 has a status. A review in format 3 passes unchanged."""
    if fields.pop("is_ready", False):
        fields["status"] = "ready"
    return fields


def counted_result(stored: int | list[int | None]) -> Fields:
    """It was stored as `1`, or as the list of the seats' rating changes."""
    return {} if stored == 1 else {"rating_changes": stored}


def _origin(fields: Fields, rated: bool) -> str:
    """After the deal, a site's quick match looks like a game that the site dealt itself.

    The mix-up does no harm, since the two behave alike from then on.
    """
    if fields.get("game") is None:
        return "quick_match" if rated else "player"
    if fields.get("host") is not None:
        return "player"
    return "site" if fields["terms"].get("site") else "quick_match"
