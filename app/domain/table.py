"""A table: who sits where, on what terms, around which game.

Times are milliseconds since the epoch and are always passed in.
"""

from hashlib import sha256
from typing import Any, Literal, NamedTuple, get_args

from app.domain.events import Result
from app.domain.rules.cards import Cards
from app.domain.rules.events import Event
from app.domain.rules.game import Game
from app.domain.rules.moves import Move
from app.domain.rules.options import Rules

Status = Literal["lobby", "setup", "playing", "finished", "interrupted", "abandoned"]
STATUSES: tuple[Status, ...] = get_args(Status)
OPEN_STATUSES = STATUSES[:3]

LEVELS = ("easy", "medium", "tricky", "hard")
STAND_IN = "medium"
DEFAULT_TURN_SECONDS = 120


class Receipt(NamedTuple):
    """A person's last move, kept to recognise it when it is sent again."""

    seq: int
    move: Move
    event: int


class Wish(NamedTuple):
    """What someone who waits in quick match has asked for."""

    opponents: str = "anyone"  # or "people", or "bots"
    computer_after_seconds: int | None = None
    asked_at: int = 0


class Chair(NamedTuple):
    """Free, a person's or a computer's. With both set, a computer has taken over."""

    player: str | None = None
    computer: str | None = None
    seq: int = 0
    receipt: Receipt | None = None
    missed_turn: bool = False
    left_at: int | None = None  # the number of the taken_over event
    walked_out: bool = False  # its person left, and did not lose it to the clock
    bot: bool = False  # as declared in quick match, or at the deal
    wish: Wish | None = None  # until the deal

    @property
    def is_free(self) -> bool:
        return self.player is None and self.computer is None

    @property
    def is_person(self) -> bool:
        return self.player is not None and self.computer is None

    @property
    def has_played(self) -> bool:
        """Whether its person has made a move since set-up."""
        return self.receipt is not None and self.receipt.move.type not in ("swap", "stack", "ready")


class Terms(NamedTuple):
    """What is settled when the table is opened."""

    preset: str
    rules: Rules
    public: bool = False
    rated: bool = False
    practice: bool = False
    turn_seconds: int | Literal["default"] | None = "default"
    computer_delay_ms: int = 0
    site: str | None = None  # None in the open world
    tag: str | None = None  # the site's own label
    rematch_of: str | None = None
    rematch_players: tuple[str, ...] = ()  # those of that game
    clock_when_alone: bool = True


class Secrets(NamedTuple):
    deck: Cards
    salt: str  # keeps the deck's hash from giving the deck away
    dice: str  # the seed of the computers' random choices

    @property
    def deck_hash(self) -> str:
        return sha256(f"{self.salt}:{','.join(self.deck)}".encode()).hexdigest()


class Table(NamedTuple):
    id: str
    code: str
    terms: Terms
    secrets: Secrets
    chairs: tuple[Chair, ...]
    created_at: int
    updated_at: int
    version: int = 0
    status: Status = "lobby"
    host: int | None = None
    invitations: tuple[tuple[str, str], ...] = ()  # who is invited, and by whom
    game: Game | None = None
    turn_began_at: int | None = None
    deadline: int | None = None
    rematch: str | None = None
    unplayed: bool = False  # abandoned before any person had made a move in play
    started_at: int | None = None
    ended_at: int | None = None
    rematch_by: int | None = None
    barred: tuple[str, ...] = ()  # removed by the host, and not invited since
    called_off: bool = False  # a rated game that ended before someone's first move
    no_shows: tuple[int, ...] = ()  # seats
    capped: tuple[tuple[int, ...], ...] = ()  # pairs of seats that have met too often today
    assisted: bool = False  # a hint was taken

    @property
    def is_quick_match(self) -> bool:
        """Whether it is waiting to be filled by one."""
        return self.terms.rated and self.status == "lobby"

    @property
    def has_ended(self) -> bool:
        return self.status not in OPEN_STATUSES

    @property
    def players(self) -> list[str]:
        return [chair.player for chair in self.chairs if chair.player]

    @property
    def turn_seconds(self) -> int | None:
        if self.game and len(self.players) < 2 and not self.terms.clock_when_alone:
            return None
        if self.terms.turn_seconds != "default":
            return self.terms.turn_seconds
        for_people = sum(1 for chair in self.chairs if chair.player or chair.is_free)
        return DEFAULT_TURN_SECONDS if for_people > 1 else None

    @property
    def to_act(self) -> list[int]:
        """In set-up, the people who are not ready, and after them one computer at a time."""
        if self.game is None or self.has_ended:
            return []
        if self.game.turn is not None:
            return [self.game.turn]
        unready = [number for number, seat in enumerate(self.game.seats) if not seat.ready]
        return [seat for seat in unready if self.chairs[seat].is_person] or unready[:1]

    @property
    def result(self) -> Result | None:
        if self.game is None or self.status != "finished":
            return None
        order = self.game.order
        return Result(winner=order[0], loser=order[-1], order=order)

    def seat_of(self, player: str | None) -> int | None:
        for seat, chair in enumerate(self.chairs):
            if player is not None and chair.player == player:
                return seat
        return None

    def place_of(self, seat: int) -> int | None:
        """1 for the first out."""
        order = self.game.order if self.game else ()
        return order.index(seat) + 1 if seat in order else None

    def player_at(self, seat: int) -> str:
        """Only for a seat that is known to be a player's."""
        player = self.chairs[seat].player
        assert player is not None
        return player

    def with_chair(self, seat: int, chair: Chair, **changes: Any) -> "Table":
        chairs = (*self.chairs[:seat], chair, *self.chairs[seat + 1 :])
        return self._replace(chairs=chairs, **changes)


class Stamped(NamedTuple):
    """An event as it is stored. Format 1 did not keep the time."""

    event: Event
    at: int | None


class Change(NamedTuple):
    """A table and the events that led to it. With no events, nothing has changed."""

    table: Table
    events: tuple[Event, ...] = ()

    @property
    def stamped(self) -> tuple[Stamped, ...]:
        return tuple([Stamped(event, self.table.updated_at) for event in self.events])

    def then(self, later: "Change") -> "Change":
        return Change(later.table, self.events + later.events)


def record(table: Table, now: int, *events: Event) -> Change:
    """Events are numbered from 1, and a table's version is the number of its last one."""
    return Change(table._replace(version=table.version + len(events), updated_at=now), events)
