"""Reading Redis's lists and sorted sets a page at a time.

A page costs the same however long the list is.
"""

from collections.abc import Sequence

from app.store.pages import Page, PageRequest
from app.store.redis.client import Client
from app.store.redis.scripts import Script

_TIME_DIGITS = 12
_READ_NUMBERED = Script("inbox", even_if_full=True)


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


def numbered_items(
    client: Client, key_names: Sequence[str], since: int, limit: int
) -> tuple[int, int, dict[int, str]]:
    """Read an inbox or a feed. `key_names` are its owner's hash and its list.

    Returns the number of the last item that is no longer kept, the number of the newest, and the
    items after `since` by their numbers.
    """
    dropped, last, texts = client.run(_READ_NUMBERED, key_names, [since, limit])
    return dropped, last, dict(enumerate(texts, max(since, dropped) + 1))
