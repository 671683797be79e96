"""The shapes of replies. They are plain dicts, named as in the OpenAPI document.

A newer server may send more keys, and new values in fields that are typed as `str`.
"""

from typing import Literal, NotRequired, TypedDict

__all__ = [
    "Catalogue",
    "Event",
    "Export",
    "Feed",
    "FeedItem",
    "Friend",
    "Game",
    "Hint",
    "Inbox",
    "InboxItem",
    "Invitation",
    "IssuedToken",
    "Move",
    "PastResult",
    "Player",
    "RegisteredPlayer",
    "Replay",
    "Review",
    "Rules",
    "Seat",
    "Series",
    "SiteExport",
    "SiteInfo",
    "SitePlayer",
    "SiteToken",
    "Standing",
    "Stats",
    "Table",
    "TableSettings",
    "Token",
    "Tournament",
    "TournamentStanding",
    "View",
]


class Move(TypedDict):
    """`play` has `cards`; `swap` and `stack` have `hand` and `face_up`; `flip` has `position`."""

    type: Literal["swap", "stack", "ready", "play", "chance", "pickup", "flip"]
    cards: NotRequired[list[str]]
    hand: NotRequired[str]
    face_up: NotRequired[str]
    position: NotRequired[int]
    seq: NotRequired[int]


class Rules(TypedDict):
    swap: bool
    stack: bool
    chance: bool
    four_burns: bool
    seven_lower: bool
    voluntary_pickup: bool
    transparent_rank: str | None
    skip_rank: str | None
    reverse_rank: str | None
    lower_rank: str | None
    wild_rank: str | None
    burn_rank: str | None
    again_rank: str | None
    ten_obeys_lower: bool
    chance_anytime: bool
    pickup_takes_face_up: bool
    hand_with_face_up: bool
    first_out_ends: bool
    face_up_starts: bool
    two_decks: bool
    jokers: str | None


class _Result(TypedDict):
    winner: int
    loser: int
    order: list[int]


class _DealtSeat(TypedDict):
    seat: int
    player_id: str | None
    computer: str | None
    face_up: list[list[str]]
    hand: NotRequired[list[str]]
    face_down: NotRequired[list[str]]


class _Numbered(TypedDict):
    n: int
    type: str


class Event(_Numbered, total=False):
    """`type` says which of the other keys are there. Ignore a type that you do not know."""

    at: str | None
    seat: int
    move: Move
    by: str
    card: str
    fits: bool
    cards: list[str]
    count: int
    seats: list[int] | list[_DealtSeat]
    direction: int
    to_act: list[int]
    deadline: str | None
    place: int
    status: str
    result: _Result | None
    stock_count: int
    hand: list[str] | None
    player_id: str | None
    computer: str | None
    reason: str
    game_id: str
    reaction: str


class InboxItem(_Numbered, total=False):
    game_id: str
    player_id: str
    code: str
    rematch_id: str
    rematch_of: str | None
    tournament_id: str | None


class Inbox(TypedDict):
    items: list[InboxItem]
    cursor: int


class _EndedSeat(TypedDict):
    seat: int
    external_id: str | None
    computer: str | None
    left: NotRequired[str | None]
    place: int | None
    xp_won: int
    rating_change: int | None


class _TimedItem(InboxItem):
    at: str


class FeedItem(_TimedItem, total=False):
    """An inbox item plus its player and time, or `game_ended`, `game_voided` or `erased`."""

    external_id: str
    tag: str | None
    deadline: str | None
    status: str
    end_reason: str | None
    rated: bool
    practice: bool
    assisted: bool
    voided: bool
    moves_played: int
    seats: list[_EndedSeat]


class Feed(TypedDict):
    items: list[FeedItem]
    cursor: int
    cursor_at: str | None
    has_more: bool


class _Named(TypedDict):
    id: str
    name: str
    bot: bool


class _PlayerName(_Named):
    external_id: NotRequired[str | None]  # only in replies to a `Site`


class _Occupant(TypedDict):
    seat: int
    player: _PlayerName | None
    computer: str | None
    left: str | None


class Seat(_Occupant):
    ready: bool
    place: int | None
    hand_count: int
    face_up: list[list[str]]
    face_down: list[int]


class _Terms(TypedDict):
    id: str
    status: Literal["lobby", "setup", "playing", "finished", "interrupted", "abandoned"]
    code: str
    practice: bool
    rated: bool
    visibility: Literal["private", "public"]
    tag: str | None
    preset: str
    rules: Rules
    turn_seconds: int | None
    computer_delay_ms: int
    created_at: str
    started_at: str | None
    ended_at: str | None
    end_reason: str | None
    assisted: bool
    voided: bool
    allow_hints: bool
    allow_rematch: bool
    reveal_at: str | None
    rematch_of: str | None
    tournament_id: str | None
    tournament_round: int | None
    round_ends_at: str | None
    host: int | None
    seat_count: int


class Table(_Terms):
    seats: list[_Occupant]


class _You(TypedDict):
    seat: int
    seq: int
    hand: list[str]
    legal_moves: list[Move]
    taken_over: bool
    missed_turn: bool
    no_points_reason: str | None
    xp_won: int
    rating_change: int | None


class _Rematch(TypedDict):
    game_id: str
    by: int
    status: Literal["open", "started", "closed"]
    reason: str | None


class _RematchAnswer(TypedDict):
    player: _PlayerName
    answer: Literal["in", "out", "waiting"]


class _SeriesScore(TypedDict):
    seat: int
    wins: int
    losses: int
    points: float


class Series(TypedDict):
    """The running score over a chain of rematches."""

    number: int
    scores: list[_SeriesScore]


class _NextCard(TypedDict):
    must_be: Literal["anything", "at_least", "at_most"]
    rank: str | None
    always_fit: list[str]


class _Board(_Terms):
    seats: list[Seat]
    version: int
    deck_hash: str | None
    to_act: list[int]
    deadline: str | None
    moves_played: int
    direction: int
    next_card: _NextCard | None
    stock_count: int
    burned_count: int
    pile: list[str]
    result: _Result | None
    rematch_id: str | None
    rematch: _Rematch | None
    rematch_answers: list[_RematchAnswer] | None
    series: Series | None
    events: list[Event]


class Game(_Board):
    """A game in which you may have no seat."""

    you: _You | None


class View(_Board):
    """A game as seen from your seat, so `you` is always there."""

    you: _You


class _ReplayMove(TypedDict):
    seat: int
    move: Move


class Replay(Table):
    result: _Result | None
    deck: list[str]
    salt: str
    deck_hash: str
    moves: list[_ReplayMove]
    events: list[Event]


class Hint(TypedDict):
    move: Move
    reason: str
    params: dict[str, str | int]
    detail: str


class _Decision(TypedDict):
    n: int
    move: Move
    best: Move
    chance: float
    loss: float
    label: Literal["good", "inaccuracy", "mistake", "blunder"]


class Review(TypedDict):
    status: Literal["pending", "ready"]
    accuracy: float | None
    decisions: list[_Decision]


class Invitation(TypedDict):
    game_id: str
    code: str
    invited_by: _PlayerName
    table: Table


class _Profile(_Named):
    created_at: str
    xp: int
    wins: int
    games: int
    rating: int
    rated_games: int
    losses: int
    provisional: bool
    open_to_invitations: bool
    extra_cards: bool


class Player(_Profile):
    external_id: NotRequired[str | None]  # only in replies to a `Site`


class RegisteredPlayer(Player):
    token: str


class SitePlayer(_Profile):
    external_id: str
    banned: bool


class SiteToken(TypedDict):
    token: str
    expires_at: str


class Friend(Player):
    status: Literal["friend", "incoming", "outgoing"]


class Token(TypedDict):
    id: str
    label: str | None
    created_at: str
    expires_at: str | None
    current: bool


class IssuedToken(Token):
    token: str


class Standing(TypedDict):
    rank: int
    player: _PlayerName
    bot: bool
    xp: int
    wins: int
    rating: int
    provisional: bool


class _PastSeat(_Occupant):
    place: int | None


class PastResult(TypedDict):
    game_id: str
    ended_at: str
    status: Literal["finished", "interrupted", "abandoned"]
    end_reason: str | None
    preset: str
    rated: bool
    tag: str | None
    voided: bool
    assisted: bool
    expired: bool
    tournament_id: str | None
    seat: int
    place: int | None
    xp_won: int
    rating_change: int | None
    seats: list[_PastSeat]


class _Totals(TypedDict):
    games: int
    wins: int
    losses: int


class _SeatCountTotals(_Totals):
    seat_count: int


class _ComputerTotals(_Totals):
    computer: str


class _Streaks(TypedDict):
    current_wins: int
    current_losses: int
    most_wins: int
    most_losses: int


class Stats(_Totals):
    by_seat_count: list[_SeatCountTotals]
    by_computer: list[_ComputerTotals]
    streaks: _Streaks


class _TournamentYou(TypedDict):
    rank: int
    points: float
    game_id: str | None
    withdrawn: bool


class Tournament(TypedDict):
    id: str
    code: str
    name: str
    status: Literal["waiting", "running", "finished", "cancelled"]
    version: int
    organiser: _PlayerName | None
    rounds: int
    table_size: int
    preset: str
    rules: Rules
    visibility: Literal["private", "public"]
    opponents: Literal["anyone", "people", "bots"]
    turn_seconds: int
    round_seconds: int
    break_seconds: int
    created_at: str
    starts_at: str | None
    ended_at: str | None
    round: int
    round_ends_at: str | None
    next_round_at: str | None
    takes_entries: bool
    entrant_count: int
    active_count: int
    tables_playing: int
    you: _TournamentYou | None


class TournamentStanding(TypedDict):
    rank: int
    player: _PlayerName
    points: float
    tie_break: float
    games: int
    withdrawn: bool


class _Export(TypedDict):
    stats: Stats
    results: list[PastResult]
    friends: list[Friend]
    blocks: list[Player]
    games: list[Game]
    tournaments: list[Tournament]


class Export(_Export):
    profile: Player


class SiteExport(_Export):
    profile: SitePlayer


class _SiteDay(TypedDict):
    date: str
    games_ended: int
    active_players: int


class _SiteCounts(TypedDict):
    players: int
    open_games: int
    days: list[_SiteDay]


class _Theme(TypedDict, total=False):
    felt: str
    accent: str
    card_back: str


class TableSettings(TypedDict):
    language: str | None
    theme: _Theme
    return_url: str | None


class SiteInfo(TypedDict):
    """The spec calls this `Site`."""

    id: str
    name: str
    counts: _SiteCounts
    webhook_types: list[str] | None
    webhook_batch: int
    frame_origins: list[str]
    return_url: str | None
    language: str | None
    theme: _Theme


class _Titled(TypedDict):
    name: str
    title: str
    description: str


class _Preset(_Titled):
    rules: Rules


class _Option(_Titled):
    type: str
    default: bool | str | None
    choices: list[str]
    values: list[str]
    takes_ranks: list[str]
    group: str
    may_share_with: list[str]


class _OptionGroup(TypedDict):
    name: str
    title: str
    options: list[str]


class _Computer(_Titled):
    xp: int
    rating: int


class Catalogue(TypedDict):
    default_preset: str
    presets: list[_Preset]
    options: list[_Option]
    groups: list[_OptionGroup]
    computers: list[_Computer]
    reactions: list[str]
    min_seats: int
    max_seats: int
    max_seats_with_one_deck: int
    max_moves: int
    default_turn_seconds: int
