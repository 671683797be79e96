"""Replies about games and their rules."""

from app.api.schemas.events import CARDS, LEVEL, Result
from app.api.schemas.shapes import (
    BOOLEAN,
    COUNT,
    DIRECTION,
    ID,
    POSITION,
    RANK,
    SEAT,
    TEXT,
    TIME,
    Output,
    always,
    array,
    nested,
    one_of,
    open_set,
    or_null,
    page_of,
    ref,
)
from app.domain import rules
from app.domain.table import STATUSES
from app.service.catalogue import OPTIONS

PRESET = open_set(rules.PRESETS)

Rules = Output.from_dict(
    {
        name: always(BOOLEAN, OPTIONS[name][1])
        if isinstance(default, bool)
        else or_null(RANK, OPTIONS[name][1])
        for name, default in rules.Rules()._asdict().items()
    },
    name="Rules",
)


class PlayerName(Output):
    id = always(ID)
    name = always(TEXT, "Text, never markup. `Deleted player` once the player is deleted.")


class Occupant(Output):
    seat = always(SEAT)
    player = nested(PlayerName, "Null for a computer or a free seat.", allow_none=True)
    computer = or_null(LEVEL, "Set together with `player` when a computer has taken over.")


class Seat(Occupant):
    ready = always(BOOLEAN)
    place = or_null(COUNT, "1 for the first out.")
    hand_count = always(COUNT)
    face_up = always(array(CARDS), "Three positions, each `[]` once played.")
    face_down = always(array(POSITION), "The positions that are still there.")


class Table(Output):
    id = always(ID)
    status = always(one_of(*STATUSES))
    code = always(TEXT, "Others join with this.")
    practice = always(BOOLEAN, "The cards or dice were chosen, so the game earns nothing.")
    rated = always(BOOLEAN, "A quick-match table.")
    visibility = always(one_of("private", "public"))
    preset = always(PRESET, "What the rules started from.")
    rules = nested(Rules)
    turn_seconds = or_null(COUNT, "Null for no clock.")
    computer_delay_ms = always(COUNT)
    created_at = always(TIME)
    host = or_null(SEAT, "The host's seat. Quick tables have none.")
    seat_count = always(COUNT)
    seats = nested(Occupant, many=True)


class You(Output):
    seat = always(SEAT)
    seq = always(COUNT, "The number of moves made for your seat, by anyone.")
    hand = always(CARDS, "Lowest first.")
    legal_moves = always(
        array(ref("Move")),
        "Each can be posted as it is. The first is `ready` in set-up and sound advice in play."
        " Plays from the hand are listed once for each rank and number; any suits are accepted.",
    )
    taken_over = always(BOOLEAN, "A computer plays your seat until you reclaim it.")
    xp_won = always(COUNT, "The points for this game, once it is finished and you have won.")


class NextCard(Output):
    must_be = always(one_of("anything", "at_least", "at_most"))
    rank = or_null(RANK, "Null for `anything`.")
    always_fit = always(array(RANK), "Ranks that fit whatever the pile asks.")


class Game(Table):
    seats = nested(Seat, many=True)
    version = always(COUNT, "The number of the last event.")
    deck_hash = or_null(
        TEXT, "From the deal on: hex SHA-256 of `salt:card,card,…`. See the replay."
    )
    to_act = always(array(SEAT), "The seats that may move now.")
    deadline = or_null(TIME, "When the clock moves for a person who has not.")
    moves_played = always(COUNT, "Set-up is not counted.")
    direction = always(DIRECTION, "1 while turns go up the seat numbers, -1 while they go down.")
    next_card = nested(NextCard, "What the pile asks for. Null outside play.", allow_none=True)
    stock_count = always(COUNT)
    burned_count = always(COUNT)
    pile = always(CARDS, "Bottom first.")
    you = nested(You, "Null for a spectator.", allow_none=True)
    result = nested(Result, "Null unless finished.", allow_none=True)
    rematch_id = or_null(ID, "The next game, once someone has asked for a rematch.")
    events = always(array(ref("Event")), "See `since`.")


GamePage = page_of("GamePage", Game)


class Invitation(Output):
    game_id = always(ID)
    code = always(TEXT, "Join with this.")
    invited_by = nested(PlayerName)
    table = nested(Table)


InvitationPage = page_of("InvitationPage", Invitation)


class ReplayMove(Output):
    seat = always(SEAT)
    move = always(ref("Move"))


class Replay(Table):
    result = nested(Result, allow_none=True)
    deck = always(CARDS, "Top first.")
    salt = always(TEXT)
    deck_hash = always(TEXT, "Hex SHA-256 of the salt, a colon, and the deck joined by commas.")
    moves = nested(ReplayMove, many=True)
    events = always(array(ref("Event")), "With nothing hidden.")


class Titled(Output):
    name = always(TEXT, "What to send.")
    title = always(TEXT, "A label.")
    description = always(TEXT)


class Preset(Titled):
    rules = nested(Rules)


class Option(Titled):
    type = always(open_set(("boolean", "rank")), "A rank option is one of `choices`, or null.")
    default = always({"type": ["boolean", "string", "null"]})
    choices = always(array(RANK), "No two rank options may have the same rank.")
    takes_ranks = always(array(RANK), "While this option is on, no rank option may have these.")


class Computer(Titled):
    xp = always(COUNT, "The points for beating one.")


class Catalogue(Output):
    default_preset = always(PRESET)
    presets = nested(Preset, many=True)
    options = nested(Option, many=True)
    computers = nested(Computer, many=True)
    min_seats = always(COUNT)
    max_seats = always(COUNT)
    max_moves = always(COUNT, "A game that is not over by then is interrupted.")
    default_turn_seconds = always(COUNT)
