"""Queues the one task that runs a tournament."""

from app.domain.tasks import Task
from app.domain.tournaments.tournament import Tournament
from app.store import UnitOfWork
from app.store.tasks import Share


def schedule(work: UnitOfWork, tournament: Tournament, due: int = 0) -> None:
    work.tasks.schedule(Task("tournament", tournament.id, due=due), _share_of(tournament))


def hurry(work: UnitOfWork, tournament: Tournament) -> None:
    """Have the task look now. If a worker is running it already, that one will notice the news."""
    work.tasks.hurry(Task("tournament", tournament.id), _share_of(tournament))


def _share_of(tournament: Tournament) -> Share:
    """Ranking or seating many entrants takes as long as a search. Dealing goes in small steps."""
    organiser = [tournament.organiser] if tournament.organiser else []
    return Share.of_site(
        "fast" if tournament.is_in("dealing") else "slow", tournament.site, organiser
    )
