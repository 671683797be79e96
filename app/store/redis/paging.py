"""Pages of sorted sets whose members sort by name. A page costs the same however long the list."""

from collections.abc import Sequence

from app.store.pages import Page, PageRequest
from app.store.redis.client import Client

_TIME_DIGITS = 12


def by_age(created_at: int, id_: str) -> str:
    """A list member that sorts by age. It works as a cursor even after it has left the list."""
    return f"{created_at:0{_TIME_DIGITS}x}{id_}"


def id_in(member: str) -> str:
    return member[_TIME_DIGITS:]


def page_of(client: Client, lists: Sequence[str], request: PageRequest) -> Page[str]:
    """One page of several lists merged, in descending order."""
    start = f"({request.cursor}" if request.cursor else "+"
    window = (start, "-", "BYLEX", "REV", "LIMIT", 0, request.limit + 1)
    reads = [("ZRANGE", key, *window) for key in lists]
    replies = client.read_at_once(reads)
    members = sorted({member for reply in replies for member in reply}, reverse=True)
    shown = members[: request.limit]
    return Page(shown, shown[-1] if len(members) > request.limit else None)
