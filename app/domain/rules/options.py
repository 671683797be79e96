"""The rule options of a table, the presets, and the game's fixed limits."""

from typing import NamedTuple

from .cards import Rank

MIN_SEATS = 2
MAX_SEATS = 5
HAND_SIZE = 3
POSITIONS = 3
MAX_SETUP_MOVES = 50
MAX_MOVES = 1500


class Rules(NamedTuple):
    swap: bool = True
    stack: bool = True
    chance: bool = True
    four_burns: bool = True
    seven_lower: bool = False
    voluntary_pickup: bool = False
    transparent_rank: Rank | None = None
    skip_rank: Rank | None = None
    reverse_rank: Rank | None = None
    lower_rank: Rank | None = None
    wild_rank: Rank | None = None
    burn_rank: Rank | None = None
    again_rank: Rank | None = None
    ten_obeys_lower: bool = False
    chance_anytime: bool = False
    pickup_takes_face_up: bool = False
    hand_with_face_up: bool = False
    first_out_ends: bool = False
    face_up_starts: bool = False


SWITCHES = tuple(name for name, default in Rules._field_defaults.items() if default is not None)
RANK_OPTIONS = tuple(name for name in Rules._fields if name not in SWITCHES)

_CLASSIC = Rules(stack=False, chance=False, voluntary_pickup=True)

DEFAULT_PRESET = "vandtia"
PRESETS = {
    "vandtia": Rules(),
    "classic": _CLASSIC,
    "shithead": _CLASSIC._replace(seven_lower=True, transparent_rank="3", skip_rank="8"),
}
