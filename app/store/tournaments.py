"""Reading and writing tournaments, and the lists that they appear in.

A tournament is a hash with its `state`, its `version` and a count of `reports`. Its other parts
have keys of their own, so that one entry or one result never has to rewrite the rest:

    entrants, active, removed, standings:N    see `entrants.py`
    undealt, playing, results, seats          see `rounds.py`
"""

from collections.abc import Collection, Iterable, Sequence
from time import monotonic
from typing import Any, NamedTuple

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.tournaments.tournament import OPEN_TOURNAMENT_STATUSES, Tournament
from app.store.formats import codec
from app.store.pages import Page, PageRequest
from app.store.redis import keys
from app.store.redis.batch import Batch, Listings
from app.store.redis.client import Client, Command
from app.store.redis.paging import by_age, id_in, page_of
from app.store.redis.waking import READ_AGAIN

_PARTS = ("entrants", "active", "removed", "undealt", "playing", "results", "seats")


class TournamentSnapshot(NamedTuple):
    """A tournament as it was read from Redis at one moment."""

    tournament: Tournament
    state: str  # the tournament as it is stored
    version: int  # it goes up when anything that clients see has changed
    reports: int  # how many times a game has reported its result
    entrant_count: int
    active_count: int  # the entrants who have not withdrawn
    tables_playing: int
    now: int  # Redis's clock
    read_at: float  # this process's monotonic clock, just before the read

    @property
    def id(self) -> str:
        return self.tournament.id


class Tournaments:
    def __init__(self, client: Client) -> None:
        self._client = client

    def load(self, tournament_id: str) -> TournamentSnapshot | None:
        return next(iter(self.load_all([tournament_id])), None)

    def load_all(self, tournament_ids: Sequence[str]) -> list[TournamentSnapshot]:
        """Those that do not exist are left out."""
        read_at = monotonic()
        reads = [read for each in tournament_ids for read in _reads(each)]
        (seconds, micro), *replies = self._client.read_at_once([("TIME",), *reads])
        now, step = int(seconds) * 1000 + int(micro) // 1000, len(_reads(""))
        found = [replies[at : at + step] for at in range(0, len(replies), step)]
        return list(filter(None, (_snapshot(each, now, read_at) for each in found)))

    def public(
        self, site: str | None, statuses: Iterable[str], request: PageRequest
    ) -> Page[TournamentSnapshot]:
        return self._page([keys.public_tournaments(site, status) for status in statuses], request)

    def of_site(
        self, site: str, statuses: Iterable[str], request: PageRequest
    ) -> Page[TournamentSnapshot]:
        return self._page([keys.site_tournaments(site, status) for status in statuses], request)

    def of_player(self, player: str, request: PageRequest) -> Page[TournamentSnapshot]:
        """Those that the player has entered or organised."""
        return self._page([keys.entered(player, "all"), keys.organised(player, "all")], request)

    def all_open(self, player: str) -> list[TournamentSnapshot]:
        """The open ones that the player takes part in or organises."""
        lists = keys.entered(player, "open"), keys.organised(player, "open")
        entered, organised = self._client.pipeline([("ZRANGE", key, 0, -1) for key in lists])
        return self.load_all([id_in(member) for member in {*entered, *organised}])

    def _page(self, lists: list[str], request: PageRequest) -> Page[TournamentSnapshot]:
        members, cursor = page_of(self._client, lists, request)
        return Page(self.load_all(list(map(id_in, members))), cursor)


class TournamentWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def add(self, tournament: Tournament) -> None:
        batch, code = self._batch, keys.tournament_code(tournament.site, tournament.code)
        batch.expect("EXISTS", code, reply=0)
        batch.write("SET", code, tournament.id)
        self._write(tournament)
        batch.relist({}, _listings(tournament))
        self.announce(tournament)

    def require_within_limits(self, tournament: Tournament) -> None:
        """Refuse a new tournament if its organiser, or its site, has too many."""
        settings, organiser = self._batch.client.settings, _organiser_id(tournament)
        most_open = settings.limit_site_open_tournaments
        if tournament.organiser:
            most_open = settings.limit_open_tournaments
            self._require_fewer(
                keys.organised(organiser, "all"),
                settings.limit_tournaments,
                Why.TOO_MANY_TOURNAMENTS,
            )
        if tournament.site:
            self._require_fewer(
                keys.site_tournaments(tournament.site, "all"),
                settings.limit_site_tournaments,
                Why.TOO_MANY_TOURNAMENTS,
            )
        self._require_fewer(
            keys.organised(organiser, "open"), most_open, Why.TOO_MANY_OPEN_TOURNAMENTS
        )

    def save(self, before: TournamentSnapshot, tournament: Tournament) -> None:
        self.expect_same_state(before)
        self._write(tournament)
        self._batch.relist(_listings(before.tournament), _listings(tournament))

    def announce(self, tournament: Tournament) -> None:
        """Raise the version, which wakes everyone who waits on the tournament."""
        self._batch.step("next_version", [keys.tournament(tournament.id)])

    def expect_same_state(self, read: TournamentSnapshot) -> None:
        """Entrants may have come and gone meanwhile, so many can enter at the same time."""
        self._batch.expect("HGET", keys.tournament(read.id), "state", reply=read.state)

    def expect_same_entrants(self, read: TournamentSnapshot) -> None:
        self._batch.expect("HGET", keys.tournament(read.id), "version", reply=read.version)

    def expect_same_reports(self, read: TournamentSnapshot) -> None:
        self._batch.expect("HGET", keys.tournament(read.id), "reports", reply=read.reports or "")

    def remove(self, read: TournamentSnapshot, entrants: Collection[str]) -> None:
        """Its games stay, and take themselves off its lists of games when they expire."""
        batch, tournament = self._batch, read.tournament
        self.expect_same_state(read)
        self.expect_same_entrants(read)
        self.remove_parts(tournament.id)
        batch.delete(
            keys.tournament(tournament.id, "standings", str(tournament.ranking.number)),
            keys.tournament_code(tournament.site, tournament.code),
        )
        batch.relist(_listings(tournament), {})
        for player in entrants:
            for which in ("all", "open"):
                batch.write("ZREM", keys.entered(player, which), list_member(tournament))
        batch.write("PUBLISH", keys.tournament(tournament.id), READ_AGAIN)

    def remove_parts(self, tournament_id: str) -> None:
        parts = [keys.tournament(tournament_id, part) for part in _PARTS]
        self._batch.delete(keys.tournament(tournament_id), *parts)

    def _write(self, tournament: Tournament) -> None:
        state = codec.write_record(tournament)
        self._batch.set_fields(keys.tournament(tournament.id), format=codec.FORMAT, state=state)

    def _require_fewer(self, key: str, limit: int, otherwise: Why) -> None:
        self._batch.require_below(limit, "ZCARD", key, otherwise=Refusal(otherwise, limit=limit))


def list_member(tournament: Tournament) -> str:
    return by_age(tournament.created_at, tournament.id)


def _organiser_id(tournament: Tournament) -> str:
    organiser = tournament.organiser or tournament.site
    assert organiser is not None
    return organiser


def _listings(tournament: Tournament) -> Listings:
    site, status, organiser = tournament.site, tournament.status, _organiser_id(tournament)
    lists = [keys.organised(organiser, "all")]
    if status in OPEN_TOURNAMENT_STATUSES:
        lists.append(keys.organised(organiser, "open"))
    if tournament.terms.public:
        lists.append(keys.public_tournaments(site, status))
    if site:
        lists += [keys.site_tournaments(site, status), keys.site_tournaments(site, "all")]
    return {(key, list_member(tournament)): 0 for key in lists}


def _reads(tournament_id: str) -> list[Command]:
    return [
        ("HMGET", keys.tournament(tournament_id), "format", "state", "version", "reports"),
        ("HLEN", keys.tournament(tournament_id, "entrants")),
        ("ZCARD", keys.tournament(tournament_id, "active")),
        ("HLEN", keys.tournament(tournament_id, "playing")),
    ]


def _snapshot(replies: list[Any], now: int, read_at: float) -> TournamentSnapshot | None:
    (stored_format, state, version, reports), entrants, active, playing = replies
    if not state:
        return None
    codec.require_known(stored_format)
    tournament = codec.read_record(Tournament, state)
    return TournamentSnapshot(
        tournament, state, int(version), int(reports or 0), entrants, active, playing, now, read_at
    )
