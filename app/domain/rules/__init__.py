"""The rules of Palace. The server plays by this package, and bots import it as `palace_rules`.

The public names are those in `__all__`, here and in `palace_rules.env`.
"""

from .errors import IllegalMove
from .library import Game

__all__ = ["Game", "IllegalMove"]
