"""Palace as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

from .actions import ACTIONS, EXTRA_CARD_ACTIONS, decode
from .environment import PalaceEnv, env
from .observations import encode

__all__ = ["ACTIONS", "EXTRA_CARD_ACTIONS", "PalaceEnv", "decode", "encode", "env"]
