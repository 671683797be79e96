"""Presets, options and computer levels, described well enough to draw a form."""

from app.domain.rules.cards import RANKS
from app.domain.rules.effects import Effect, effects
from app.domain.rules.options import (
    DEFAULT_PRESET,
    MAX_MOVES,
    MAX_SEATS,
    MIN_SEATS,
    PRESETS,
    SWITCHES,
    Rules,
)
from app.domain.scoring import COMPUTER_RATINGS, XP_FOR_BEATING
from app.domain.table import DEFAULT_TURN_SECONDS, LEVELS
from app.service.views import Json

OPTIONS = {
    "swap": ("Swap", "Before play, you may exchange hand cards with your face-up cards."),
    "stack": ("Stack", "Before play, you may lay a hand card on a face-up card of its rank."),
    "chance": ("Chance", "When nothing fits, you may try your luck with the top of the stock."),
    "four_burns": ("Four burn", "Four cards of one rank in a row burn the pile."),
    "seven_lower": (
        "Seven goes lower",
        "After a seven comes a seven or lower, or a card that always fits.",
    ),
    "voluntary_pickup": ("Pick up at will", "You may take the pile even when you could play."),
    "transparent_rank": (
        "Transparent card",
        "This rank always fits, and the next card must fit on what lies under it.",
    ),
    "skip_rank": ("Skip card", "Each card of this rank makes one more opponent miss their turn."),
    "reverse_rank": ("Reverse card", "Playing this rank turns the direction of play round."),
}
_PRESETS = {
    "vandtia": ("Vändtia", "The Swedish game, with stacking and the chance card."),
    "classic": ("Classic", "No stacking and no chance card, but you may pick up at will."),
    "shithead": ("Shithead", "Classic, with low sevens, transparent threes and skipping eights."),
}
_LEVELS = {
    "easy": "Knows the rules, and makes mistakes.",
    "medium": "Plays low cards first and saves the special ones.",
    "hard": "Remembers every card that it has seen, and thinks ahead.",
}


def catalogue() -> Json:
    return {
        "default_preset": DEFAULT_PRESET,
        "presets": [
            _described(name, *_PRESETS[name]) | {"rules": rules._asdict()}
            for name, rules in PRESETS.items()
        ],
        "options": [_option(name, default) for name, default in Rules()._asdict().items()],
        "computers": [
            _described(level, level.title(), _LEVELS[level])
            | {"xp": XP_FOR_BEATING[level], "rating": COMPUTER_RATINGS[level]}
            for level in LEVELS
        ],
        "min_seats": MIN_SEATS,
        "max_seats": MAX_SEATS,
        "max_moves": MAX_MOVES,
        "default_turn_seconds": DEFAULT_TURN_SECONDS,
    }


def _described(name: str, title: str, description: str) -> Json:
    return {"name": name, "title": title, "description": description}


def _option(name: str, default: bool | None) -> Json:
    is_switch = name in SWITCHES
    switched_on = Rules()._replace(**{name: True}) if is_switch else Rules()  # type: ignore[arg-type]
    return _described(name, *OPTIONS[name]) | {
        "type": "boolean" if is_switch else "rank",
        "default": default,
        "choices": [] if is_switch else [rank for rank in RANKS if rank not in _taken(Rules())],
        "takes_ranks": sorted(_taken(switched_on) - _taken(Rules())),
    }


def _taken(rules: Rules) -> set[str]:
    return {rank for rank, effect in effects(rules).items() if effect != Effect()}
