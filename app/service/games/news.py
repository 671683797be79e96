"""Telling players, and their site, what has happened at a table."""

from collections.abc import Mapping

from app.domain import scoring
from app.domain.notices import Notice, YourTurn
from app.domain.player import Player
from app.domain.table import Table
from app.service.views import Json, timestamp
from app.store import UnitOfWork
from app.store.inbox import Allowance, FeedEntry


def notify(
    work: UnitOfWork, table: Table, player: str, notice: Notice, allowance: Allowance | None = None
) -> None:
    feed = None
    if site := table.terms.site:
        feed = FeedEntry(site, table.updated_at, {"tag": table.terms.tag})
        if isinstance(notice, YourTurn):
            feed.fields["deadline"] = timestamp(table.deadline) if table.deadline else None
    work.inboxes.deliver(player, notice, feed, allowance)


def report_end(
    work: UnitOfWork,
    table: Table,
    players: Mapping[str, Player],
    rating_changes: Mapping[int, int],
    now: int,
) -> None:
    """Add `game_ended` to the site's feed. A game that expires unfinished counts as abandoned."""
    if not table.terms.site:
        return
    external_ids: dict[str | None, str | None] = {
        k: each.external_id for k, each in players.items()
    }
    seats: list[Json] = [
        {
            "seat": seat,
            "external_id": external_ids.get(chair.player),
            "computer": chair.computer,
            "place": table.place_of(seat),
            "xp_won": scoring.xp_won(table, seat),
            "rating_change": rating_changes.get(seat),
        }
        for seat, chair in enumerate(table.chairs)
    ]
    status = table.status if table.has_ended else "abandoned"
    fields = {"game_id": table.id, "tag": table.terms.tag, "status": status, "seats": seats}
    work.inboxes.report("game_ended", FeedEntry(table.terms.site, now, fields))
