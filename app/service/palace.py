"""The one place where the parts are wired together. It holds connections, never game state."""

from collections.abc import Callable
from random import uniform
from time import monotonic, sleep
from typing import TypeVar

from app.settings import Settings
from app.store.database import Database, Unavailable
from app.store.listener import Listener
from app.store.transaction import Conflict
from app.store.work import Work

T = TypeVar("T")

_RETRY_SECONDS = 5


class Palace:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = Database(settings)
        self.work = Work(self.db)
        self.listener = Listener(self.db)
        self.parked = 0


def retrying(attempt: Callable[[], T]) -> T:
    """Run a read and a write until no other writer gets between them."""
    give_up_at = monotonic() + _RETRY_SECONDS
    pause = 0.0
    while True:
        try:
            return attempt()
        except Conflict:
            if monotonic() > give_up_at:
                raise Unavailable("Too many others are changing the same thing.") from None
            sleep(uniform(0, pause))
            pause = min(0.05, pause * 2 + 0.002)
