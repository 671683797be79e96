"""Pages of sorted sets whose members sort by name. A page costs the same however long the list."""

from collections.abc import Sequence
from typing import NamedTuple

from app.store.database import Database


class PageRequest(NamedTuple):
    limit: int
    cursor: str | None = None


def page(db: Database, lists: Sequence[str], request: PageRequest) -> tuple[list[str], str | None]:
    """The last members of several lists merged, last first, and the cursor for what follows."""
    start = f"({request.cursor}" if request.cursor else "+"
    window = (start, "-", "BYLEX", "REV", "LIMIT", 0, request.limit + 1)
    replies = db.ask(("MULTI",), *(("ZRANGE", key, *window) for key in lists), ("EXEC",))[-1]
    members = sorted({member for reply in replies for member in reply}, reverse=True)
    shown = members[: request.limit]
    return shown, shown[-1] if len(members) > request.limit else None
