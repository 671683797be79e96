"""Looking at a tournament, its standings and its games, and waiting for it to change."""

from collections.abc import Collection, Sequence
from functools import partial

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.table import Status
from app.domain.tournaments.tournament import Tournament
from app.service.games.playing import views_for
from app.service.long_poll import Wait, Watch
from app.service.sites.external_ids import with_external_ids
from app.service.tournaments import access
from app.service.views import Json, named, timestamp, timestamp_or_null
from app.store import Store
from app.store.auth import Caller
from app.store.entrants import Entry
from app.store.pages import Page, PageRequest
from app.store.subscriptions import tournament_topic
from app.store.tournaments import TournamentSnapshot


def look(
    store: Store, caller: Caller, tournament_id: str, since: int | None, wait: Wait
) -> TournamentSnapshot:
    """The tournament, once its version is past `since`, it has ended, or the wait is over."""
    read = access.find(store, caller, tournament_id)
    since = read.version if since is None else since
    if since > read.version:
        raise Refusal(Why.TOURNAMENT_CURSOR_AHEAD, version=read.version, since=since)
    if read.version > since or read.tournament.has_ended or not wait.seconds:
        return read
    ends_at, load = wait.ends_at(), partial(access.load, store, tournament_id)
    with Watch(store, caller, tournament_topic(tournament_id), wait.on_disconnect) as watch:
        while read.version == since and (new := watch.read_next(read, None, load, ends_at)):
            read = new
    return access.visible(store, caller, read)  # the caller may have been removed meanwhile


def view_for(store: Store, caller: Caller, read: TournamentSnapshot) -> Json:
    tournament, terms = read.tournament, read.tournament.terms
    organiser, stage_ends_at = tournament.organiser, timestamp(tournament.stage_ends_at)
    view = terms._asdict() | {
        "id": tournament.id,
        "code": tournament.code,
        "status": tournament.status,
        "version": read.version,
        "rules": terms.rules._asdict(),
        "visibility": "public" if terms.public else "private",
        "organiser": named(organiser, store.players.names([organiser])) if organiser else None,
        "created_at": timestamp(tournament.created_at),
        "starts_at": timestamp_or_null(terms.starts_at),
        "ended_at": timestamp_or_null(tournament.ended_at),
        "round": tournament.round,
        "round_ends_at": stage_ends_at if tournament.is_in("playing") else None,
        "next_round_at": stage_ends_at if tournament.is_in("break") else None,
        "takes_entries": tournament.takes_entries,
        "entrant_count": read.entrant_count,
        "active_count": read.active_count,
        "tables_playing": read.tables_playing,
        "you": _you(store.entrants.entry(read.id, caller.player)) if caller.player else None,
    }
    del view["public"]
    return with_external_ids(store, caller, view)


def views_of(
    store: Store, caller: Caller, page: Page[TournamentSnapshot], statuses: Collection[str]
) -> Page[Json]:
    wanted = [read for read in page.items if read.tournament.status in statuses]
    return Page([view_for(store, caller, read) for read in wanted], page.next)


def standings(
    store: Store, caller: Caller, tournament: Tournament, request: PageRequest
) -> Page[Json]:
    rows, cursor = store.entrants.standings(tournament, request)
    players = [row.player for row in rows]
    names, active = (
        store.players.names(players),
        store.entrants.active_among(tournament.id, players),
    )
    items = [
        {
            "rank": row.rank,
            "player": named(row.player, names),
            "points": row.points,
            "tie_break": row.tie_break,
            "games": row.games,
            "withdrawn": row.player not in active,
        }
        for row in rows
    ]
    return Page(with_external_ids(store, caller, items), cursor)


def games(
    store: Store,
    caller: Caller,
    tournament: Tournament,
    round_number: int | None,
    statuses: Sequence[Status],
    request: PageRequest,
) -> Page[Json]:
    # The round after the last one that is fully dealt may have some games already.
    rounds = [round_number] if round_number else range(1, tournament.round + 2)
    found, cursor = store.games.of_tournament(tournament.id, rounds, statuses, request)
    wanted = [game for game in found if game.table.status in statuses]
    return Page(views_for(store, caller.as_spectator(), wanted), cursor)


def _you(entry: Entry) -> Json | None:
    if entry.standing is None:
        return None
    return {
        "rank": entry.standing.rank,
        "points": entry.standing.points,
        "game_id": entry.game_id,
        "withdrawn": not entry.is_active,
    }
