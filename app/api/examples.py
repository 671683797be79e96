"""Examples for the spec. The game is a real one, so it cannot drift from what the server sends."""

from app.domain import lobby, turns
from app.domain.advice import plain_advice
from app.domain.cards import DECK
from app.domain.player import Player
from app.domain.refusal import Invalid, Refusal
from app.domain.rules import DEFAULT_PRESET, PRESETS
from app.domain.sight import observe
from app.domain.table import Secrets, Terms
from app.service import views
from app.service.accounts import profile
from app.service.views import Json

_NOW = 1_800_000_000_000
_PLAYER = Player("5f0c2a9e71d4b836", "Åsa", False, _NOW, games=12, wins=7, xp=180)
_NAMES = {_PLAYER.id: _PLAYER.name}


def _game() -> Json:
    deck = tuple(DECK[place * 23 % len(DECK)] for place in range(len(DECK)))
    change = lobby.open_table(
        *("9b1de3a07c5f4628", "K7MQ2X", Terms(DEFAULT_PRESET, PRESETS[DEFAULT_PRESET])),
        Secrets(deck, salt="0" * 32, dice=""),
        creator=_PLAYER.id,
        seat_count=2,
        computers=["medium"],
        now=_NOW,
    )
    while (game := change.table.game) and (game.moves_played < 3 or game.turn != 0):
        seat = change.table.to_act[0]
        move = plain_advice(observe(game, seat))
        change = turns.make_move(change.table, seat, move, "computer" if seat else "person", _NOW)
    return views.view(change.table, 0, _NAMES, change.events)


EXAMPLES: dict[str, Json] = {
    "Game": _game(),
    "Player": profile(_PLAYER),
    "RegisteredPlayer": profile(Player(_PLAYER.id, "Åsa", False, _NOW)) | {"token": "palace_…"},
    "Inbox": {
        "items": [{"n": 41, "type": "your_turn", "game_id": "9b1de3a07c5f4628"}],
        "cursor": 41,
    },
}

REFUSALS = {
    400: Refusal("malformed_json", "The body is not valid UTF-8."),
    401: Refusal("unauthorized", "This token is unknown or revoked."),
    403: Refusal("forbidden", "Only the host of the table may do this."),
    404: Refusal("not_found", "There is no such game, or it is private and not yours."),
    409: Refusal("does_not_fit", "5D does not fit: play at least 9."),
    413: Refusal("too_large", "A request body can be at most 16384 bytes."),
    422: Invalid({"cards": ["JC is named twice."]}),
    429: Refusal("rate_limited", "The limit is 20000 requests in 10 seconds. Try again in 3 s."),
    503: Refusal("unavailable", "Redis is not available just now. Send the request again."),
}
