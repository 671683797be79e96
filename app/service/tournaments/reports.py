"""What a game's events mean for its tournament. It is committed together with the event.

So a result reaches the tournament exactly once, and stays there when the game has expired.
"""

from app.domain import events, notices
from app.domain.points import never_came
from app.domain.table import Change, Table
from app.domain.tournaments.standings import result_of
from app.domain.tournaments.tournament import Tournament
from app.service.games.news import notify
from app.service.tournaments import scheduling
from app.store import UnitOfWork


def announce_round(work: UnitOfWork, change: Change, event: events.Dealt) -> None:
    table = change.table
    if table.tournament_id:
        for player in table.players:
            notify(work, table, player, notices.TournamentRound(table.tournament_id, table.id))


def report_end(work: UnitOfWork, change: Change, event: events.Ended) -> None:
    table = change.table
    if (tournament := _report(work, table)) and not tournament.has_ended:
        for seat, chair in enumerate(table.chairs):
            if never_came(chair):
                work.entrants.withdraw(tournament, table.player_at(seat))


def report_void(work: UnitOfWork, change: Change, event: events.Voided) -> None:
    _report(work, change.table)


def _report(work: UnitOfWork, table: Table) -> Tournament | None:
    """Returns the game's tournament, if it has one that still exists."""
    read = work.store.tournaments.load(table.tournament_id) if table.tournament_id else None
    if read is None:
        return None
    work.rounds.report(read.id, table.id, result_of(table))
    scheduling.hurry(work, read.tournament)
    return read.tournament
