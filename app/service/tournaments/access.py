"""Who may see a tournament, and who may run it."""

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.tournaments.tournament import Tournament
from app.service import ids
from app.store import Store
from app.store.auth import Caller
from app.store.tournaments import TournamentSnapshot


def load(store: Store, tournament_id: str) -> TournamentSnapshot:
    if read := store.tournaments.load(tournament_id):
        return read
    raise Refusal(Why.NO_SUCH_TOURNAMENT)


def find(store: Store, caller: Caller, tournament_id: str) -> TournamentSnapshot:
    return visible(store, caller, load(store, tournament_id))


def visible(store: Store, caller: Caller, read: TournamentSnapshot) -> TournamentSnapshot:
    """A private tournament is refused to strangers as if it did not exist."""
    if may_see(store, caller, read.tournament):
        return read
    raise Refusal(Why.NO_SUCH_TOURNAMENT)


def find_by_code(store: Store, caller: Caller, typed: str) -> TournamentSnapshot:
    code = ids.read_code(typed)
    if found := store.rate_limits.look_up_tournament_code(caller.counted_as, caller.site, code):
        return load(store, found)
    raise Refusal(Why.NO_SUCH_TOURNAMENT_CODE)


def find_as_organiser(store: Store, caller: Caller, tournament_id: str) -> TournamentSnapshot:
    read = find(store, caller, tournament_id)
    if not _may_run(caller, read.tournament):
        raise Refusal(Why.NOT_ORGANISER)
    return read


def may_see(store: Store, caller: Caller, tournament: Tournament) -> bool:
    if tournament.site != caller.site:
        return False
    if tournament.terms.public or _may_run(caller, tournament):
        return True
    return caller.player is not None and store.entrants.entry(tournament.id, caller.id).may_watch


def _may_run(caller: Caller, tournament: Tournament) -> bool:
    """A site's key may run all the site's tournaments, also those that its users have made."""
    is_organiser = caller.player is not None and caller.player == tournament.organiser
    return is_organiser or caller.is_site_itself
