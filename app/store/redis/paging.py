"""Pages of sorted sets whose members sort by name. A page costs the same however long the list."""

from collections.abc import Sequence

from app.store.pages import Page, PageRequest
from app.store.redis.client import Client


def page_of(client: Client, lists: Sequence[str], request: PageRequest) -> Page[str]:
    """The last members of several lists merged, last first."""
    start = f"({request.cursor}" if request.cursor else "+"
    window = (start, "-", "BYLEX", "REV", "LIMIT", 0, request.limit + 1)
    reads = [("ZRANGE", key, *window) for key in lists]
    replies = client.pipeline([("MULTI",), *reads, ("EXEC",)])[-1]
    members = sorted({member for reply in replies for member in reply}, reverse=True)
    shown = members[: request.limit]
    return Page(shown, shown[-1] if len(members) > request.limit else None)
