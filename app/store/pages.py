"""Lists are read a page at a time."""

from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class PageRequest(NamedTuple):
    limit: int
    cursor: str | None = None


class Page(NamedTuple, Generic[T]):
    items: list[T]
    next: str | None  # the cursor of the next page
