"""Quick match: who may share a table, and when computers fill it."""

from collections.abc import Collection, Sequence

from app.domain import lobby
from app.domain.events import WishChanged
from app.domain.table import Chair, Change, Table, Wish, add_events

OPPONENTS = ("anyone", "people", "bots")


def accepts(chair: Chair, *, bot: bool) -> bool:
    """Whether this chair's player will play a bot, or a person."""
    return _wish_of(chair).opponents in ("anyone", "bots" if bot else "people")


def welcomes(table: Table, newcomer: Chair) -> bool:
    """Whether the newcomer and everyone at the table would accept each other as opponents."""
    return all(
        accepts(other, bot=newcomer.bot) and accepts(newcomer, bot=other.bot)
        for other in table.chairs
        if other.player and other.player != newcomer.player
    )


def ask_again(table: Table, seat: int, chair: Chair, now: int) -> Change:
    """Replace a waiting player's wish. Repeating a wish does not restart its wait for computers."""
    old = table.chairs[seat]
    if (old.bot, _wish_of(old)[:2]) == (chair.bot, _wish_of(chair)[:2]):
        return Change(table)
    return add_events(table.with_chair(seat, chair), now, WishChanged(seat, table.player_at(seat)))


def computers_come_at(table: Table) -> int | None:
    """When computers fill the table, or None unless everyone waiting has asked for them."""
    times = []
    for wish in (_wish_of(chair) for chair in table.chairs if chair.player):
        if wish.computer_after_seconds is None:
            return None
        times.append(wish.asked_at + wish.computer_after_seconds * 1000)
    return max(times)


def _wish_of(chair: Chair) -> Wish:
    return chair.wish or Wish()


def as_declared_now(table: Table, bots: Collection[str]) -> Table:
    """The table with each chair's `bot` up to date, since a waiting player can change it."""
    return table._replace(
        chairs=tuple(each._replace(bot=each.player in bots) for each in table.chairs)
    )


def with_newcomers(table: Table, newcomers: Sequence[Chair]) -> Table:
    """The table as it would be with these players, but not dealt, so that all still have wishes."""
    return table._replace(chairs=(*(each for each in table.chairs if each.player), *newcomers))


def merge(one: Table, other: Table, now: int) -> tuple[Change, Change]:
    """Move as many players as fit from one of two waiting tables to the other.

    Returns the changes to the table that they leave, and to the one that they join. They move to
    the table with the higher version, so that the last version that they saw is valid there too.
    """
    source, target = (
        Change(each) for each in sorted((one, other), key=lambda t: (t.version, t.id))
    )
    for seat, chair in enumerate(source.table.chairs):
        if chair.player and target.table.status == "lobby":
            source = source.then(lobby.vacate(source.table, seat, "moved", now))
            target = target.then(lobby.join(target.table, chair, now))
    return source, target
