"""What may be sent, moves aside."""

from typing import Any, ClassVar

from marshmallow import fields, post_load

from app.api.schemas.fields import (
    Choice,
    Input,
    Many,
    Matching,
    Name,
    QueryMany,
    QuerySwitch,
    QueryWhole,
    Seconds,
    Switch,
    TypedCard,
    TypedRank,
    Whole,
)
from app.domain.cards import DECK
from app.domain.effects import choose_rules
from app.domain.refusal import Invalid
from app.domain.rules import DEFAULT_PRESET, MAX_SEATS, MIN_SEATS, PRESETS, Rules
from app.domain.table import LEVELS, STATUSES, Terms
from app.service import chance
from app.service.catalogue import OPTIONS
from app.service.seating import Order
from app.service.views import Json
from app.service.waiting import MAX_WAIT_SECONDS
from app.store.friends import RELATIONS
from app.store.inbox import KEPT
from app.store.paging import PageRequest

_NAME = "1 to 32 characters in any script, after trimming and NFC normalisation."
_BOT = "Declares that a program plays as this player."
_WAIT = (
    f"Hold the request for up to this many seconds. More than {MAX_WAIT_SECONDS} counts as"
    f" {MAX_WAIT_SECONDS}."
)
_CURSOR = "the `next` of the page before"


class NewPlayer(Input):
    example: ClassVar[Json] = {"name": "Åsa"}
    name = Name(_NAME, required=True)
    bot = Switch(_BOT)


class PlayerChanges(Input):
    example: ClassVar[Json] = {"name": "Åsa L"}
    name = Name(_NAME)
    bot = Switch(_BOT)


class NewToken(Input):
    example: ClassVar[Json] = {"label": "Phone"}
    label = Name("A name for the device, with the same limits as a player's.", allow_none=True)


RuleChanges = Input.from_dict(
    {
        name: (Switch if isinstance(default, bool) else TypedRank)(OPTIONS[name][1])
        for name, default in Rules()._asdict().items()
    },
    name="RuleChanges",
)


class QuickMatch(Input):
    example: ClassVar[Json] = {"preset": "classic", "seat_count": 2}
    preset = Choice(PRESETS, f"The default is `{DEFAULT_PRESET}`.")
    seat_count = Whole(MIN_SEATS, MAX_SEATS, f"The default is {MIN_SEATS}.")


class NewGame(Input):
    example: ClassVar[Json] = {"preset": "vandtia", "computers": ["medium"]}
    preset = Choice(PRESETS, f"The default is `{DEFAULT_PRESET}`.")
    rules = fields.Nested(RuleChanges, metadata={"description": "What differs from the preset."})
    computers = Many(Choice(LEVELS), 0, MAX_SEATS - 1, "They take the last seats.")
    seat_count = Whole(MIN_SEATS, MAX_SEATS, "By default one more than the computers, at least 2.")
    visibility = Choice(("private", "public"), "Anyone can find, join and watch a public table.")
    turn_seconds = Whole(
        *(1, 7 * 86_400),
        "Null for no clock. By default 120 with two or more people, else null.",
        allow_none=True,
    )
    computer_delay_ms = Whole(0, 5000, "A pause before each computer turn. The default is 0.")
    seed = Whole(
        *(-(2**63), 2**64 - 1),
        "Makes a practice game. Fixes the computers' dice, and the cards if there is no `deck`.",
        allow_none=True,
    )
    deck = Many(
        *(TypedCard(), len(DECK), len(DECK)),
        "Makes a practice game. All 52 cards, top first.",
        unique=True,
        allow_none=True,
    )


def order_from(asked: Json) -> Order:
    """Fill in the defaults of a `NewGame`, and refuse fields that clash."""
    computers = asked.get("computers", ())
    seat_count = asked.get("seat_count", max(MIN_SEATS, len(computers) + 1))
    seed, deck = asked.get("seed"), asked.get("deck")
    preset = asked.get("preset", DEFAULT_PRESET)
    terms = Terms(
        preset,
        choose_rules(preset, asked.get("rules", {})),
        public=asked.get("visibility") == "public",
        practice=seed is not None or deck is not None,
        turn_seconds=asked.get("turn_seconds", "default"),
        computer_delay_ms=asked.get("computer_delay_ms", 0),
    )
    if seat_count <= len(computers):
        needed = len(computers) + 1
        raise Invalid({"seat_count": [f"This clashes with computers: you and they need {needed}."]})
    if terms.public and terms.practice:
        raise Invalid({"visibility": ["This clashes with seed and deck: practice is private."]})
    return Order(terms, seat_count, computers, chance.new_secrets(seed, deck))


class Joining(Input):
    example: ClassVar[Json] = {"code": "K7MQ2X"}
    code = Matching(
        *(r"[\s\S]{1,40}", "a table code, such as K7MQ2X"),
        "In any case, with spaces or dashes if you like.",
        required=True,
    )


class NewSeat(Input):
    example: ClassVar[Json] = {"computer": "hard"}
    computer = Choice(LEVELS, required=True)


class NewInvitation(Input):
    example: ClassVar[Json] = {"player_id": "5f0c2a9e71d4b836"}
    player_id = Matching(chance.ID_PATTERN, "a player's id", "A friend.", required=True)


class IdempotencyHeader(Input):
    key = Matching(
        *("[!-~][ -~]{0,254}", "1 to 255 printable ASCII characters"),
        "Any text of your own. The same request with the same key is carried out only once.",
        data_key="Idempotency-Key",
    )


class PollQuery(Input):
    since = QueryWhole(0, None, "Put every event after this version into `events`.")
    wait = Seconds(_WAIT)
    until = Choice(
        ("change", "turn"),
        "`change`: until the version is past `since`. `turn`: until you may move, go out or are"
        " taken over. Either ends when the game does. The default is `change` on a GET with"
        " `since`, else `turn`.",
    )


class InboxQuery(Input):
    since = QueryWhole(0, None, "The last reply's `cursor`. Without it, all that is kept.")
    wait = Seconds(_WAIT)
    limit = QueryWhole(1, KEPT, "The most items in the reply.", load_default=KEPT)


class PageQuery(Input):
    limit = QueryWhole(1, 100, "The most items on the page.", load_default=50)
    cursor = Matching("[0-9a-f]{1,40}", _CURSOR, f"{_CURSOR.capitalize()}.")

    @post_load
    def _with_page(self, asked: Json, **_: Any) -> Json:
        return asked | {"page": PageRequest(asked["limit"], asked.get("cursor"))}


class GamesQuery(PageQuery):
    status = QueryMany(Choice(STATUSES), 1, 20, "One or more, repeated or with commas between.")


class FriendsQuery(PageQuery):
    status = Choice(
        RELATIONS,
        "`outgoing`: you have added them. `incoming`: they have added you. `friend`: both.",
        load_default="friend",
    )


class LeaderboardQuery(PageQuery):
    cursor = Matching("[0-9]{1,9}", _CURSOR, f"{_CURSOR.capitalize()}.")
    by = Choice(("xp", "rating"), load_default="xp")
    period = Choice(("all", "week"), "A week begins on Monday, 00:00 UTC.", load_default="all")
    bot = QuerySwitch("`true` for declared bots only, `false` for everyone else. Default: all.")
