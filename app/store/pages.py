"""Lists are read a page at a time."""

from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class PageRequest(NamedTuple):
    limit: int
    cursor: str | None = None


class Page(NamedTuple, Generic[T]):
    items: list[T]
    next: str | None  # the cursor of the next page


class NewsPage(NamedTuple):
    """Items from a player's inbox or a site's feed."""

    items: list[dict[str, Any]]
    cursor: int  # the number of the last item that was looked at, where the next read goes on
    dropped: int  # the number of the last item that is no longer kept
    version: int  # the number of the newest item
    read_at: float  # this process's monotonic clock, just before the read
    cursor_at: int | None = None  # in a feed: the time of the item `cursor`, if it is still kept
