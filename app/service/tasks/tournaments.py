"""The `tournament` task. Each run takes one step, and queues the task again for the next.

A step is one commit with the task's claim, so it happens exactly once however often workers die.
"""

from secrets import SystemRandom

from app.domain import lobby, turns
from app.domain.table import Chair
from app.domain.tournaments import seating
from app.domain.tournaments.standings import lost_result, newcomer_rank, standings
from app.domain.tournaments.tournament import (
    MIN_ENTRANTS,
    Ranking,
    on_break,
    round_dealt,
    started,
    table_terms,
    why_unwelcome,
)
from app.service import ids
from app.service.games import commits
from app.service.tasks.run import TaskRun
from app.service.tournaments import organising, scheduling
from app.store import UnitOfWork
from app.store.errors import Conflict
from app.store.snapshot import Snapshot
from app.store.tournaments import TournamentSnapshot

_TABLES_PER_STEP = 20  # other tables' tasks get their turn between two steps
# Ranking takes longer with more entrants, so a large tournament waits for several results at once.
_RANKING_PAUSE_MS_PER_ENTRANT = 10
_OVERDUE_MS = 5000  # how long after the round's time to look for games that will never report


def take_step(run: TaskRun) -> None:
    work, read = run.work, run.store.tournaments.load(run.task.subject)
    if read is None:  # a game has reported its result just as the tournament was deleted
        work.tournaments.remove_parts(run.task.subject)
    elif read.tournament.is_in("dealing"):
        _deal_some_tables(work, read)
    elif read.reports != read.tournament.ranking.reports:
        _rank(work, read)
    elif read.tournament.has_ended:
        _expire(work, read)
    elif read.tournament.status == "waiting":
        _start_on_time(work, read)
    elif read.tables_playing:
        _wait_for_games(work, read)
    elif read.tournament.round == read.tournament.terms.rounds or read.active_count < MIN_ENTRANTS:
        organising.end(work, read, "finished")
    elif read.tournament.is_in("playing"):
        organising.advance(work, read, on_break(read.tournament, read.now))
    elif read.now < read.tournament.stage_ends_at:
        _sleep(work, read, until=read.tournament.stage_ends_at)
    else:
        _seat_round(work, read)


def _sleep(work: UnitOfWork, read: TournamentSnapshot, until: int) -> None:
    """News does not interrupt a running task, so the commit must fail if any has come meanwhile."""
    work.tournaments.expect_same_entrants(read)
    work.tournaments.expect_same_reports(read)
    scheduling.schedule(work, read.tournament, due=until)


def _start_on_time(work: UnitOfWork, read: TournamentSnapshot) -> None:
    tournament = read.tournament
    waits_until = tournament.waits_until(work.settings.tournament_ttl_seconds)
    if read.now < waits_until:
        _sleep(work, read, until=waits_until)
    elif tournament.terms.starts_at and read.active_count >= MIN_ENTRANTS:
        organising.advance(work, read, started(tournament, read.now))
    else:
        organising.end(work, read, "cancelled")


def _seat_round(work: UnitOfWork, read: TournamentSnapshot) -> None:
    store, tournament = work.store, read.tournament
    work.tournaments.expect_same_entrants(read)
    active = store.entrants.active(tournament.id)
    players = store.players.load(active)
    # Someone may have declared themselves a bot, for example, since they entered.
    if gone := [
        id_ for id_ in active if id_ not in players or why_unwelcome(tournament, players[id_])
    ]:
        for player in gone:
            work.entrants.withdraw(tournament, player)
        organising.advance(work, read, tournament)
        return
    if len(active) < MIN_ENTRANTS:  # they have withdrawn since the tournament was read
        raise Conflict
    earlier_tables = [result.players for result in store.rounds.results(tournament.id)]
    tables = seating.seat_round(
        SystemRandom().sample(active, len(active)),
        {row.player: row.points for row in store.entrants.all(tournament.id)},
        seating.reluctance(earlier_tables, store.friends.blocks_among(active)),
        tournament.terms.table_size,
    )
    dealing = tournament._replace(stage="dealing")
    work.rounds.plan(tournament.id, tables)
    work.tournaments.save(read, dealing)
    scheduling.schedule(work, dealing)


def _deal_some_tables(work: UnitOfWork, read: TournamentSnapshot) -> None:
    store, tournament = work.store, read.tournament
    undealt = store.rounds.undealt(tournament.id, _TABLES_PER_STEP + 1)
    tables, terms = undealt[:_TABLES_PER_STEP], table_terms(tournament, read.now)
    found = store.players.load([player for players in tables for player in players])
    for players in tables:
        chairs, secrets = [Chair(player) for player in players], ids.new_secrets(terms.rules)
        change = lobby.deal_table(ids.new_id(), ids.new_code(), terms, secrets, chairs, read.now)
        for seat, player in enumerate(players):
            if player in found and not found[player].banned:
                work.players.expect_may_play(player)
            else:  # they were deleted or banned after the seating, so a computer plays for them
                change = change.then(turns.take_over(change.table, seat, "left", read.now))
        work.rounds.note_dealt(tournament.id, change.table)
        commits.stage_new(work, change)
    if undealt == tables:
        organising.advance(work, read, round_dealt(tournament, read.now))
    else:
        work.tournaments.expect_same_state(read)
        scheduling.schedule(work, tournament)


def _rank(work: UnitOfWork, read: TournamentSnapshot) -> None:
    store, tournament, last = work.store, read.tournament, read.tournament.ranking
    pause_ends_at = last.at + read.entrant_count * _RANKING_PAUSE_MS_PER_ENTRANT
    if read.tables_playing and read.now < pause_ends_at:
        _sleep(work, read, until=pause_ends_at)
        return
    entrants = [row.player for row in store.entrants.all(tournament.id)]
    rows = standings(entrants, store.rounds.results(tournament.id))
    ranking = Ranking(last.number + 1, read.now, read.reports, newcomer_rank(rows))
    ranked = tournament._replace(ranking=ranking)
    work.tournaments.expect_same_entrants(read)
    work.entrants.replace_standings(ranked, rows)
    organising.advance(work, read, ranked)


def _wait_for_games(work: UnitOfWork, read: TournamentSnapshot) -> None:
    """Each game ends itself when the round's time is up. This deals with any that was lost."""
    store, overdue_at = work.store, read.tournament.stage_ends_at + _OVERDUE_MS
    if read.now < overdue_at:
        _sleep(work, read, until=overdue_at)
        return
    playing = store.rounds.playing(read.id)
    games = zip(playing, store.games.load_each(list(playing)), strict=True)
    lost = [game_id for game_id, game in games if not isinstance(game, Snapshot)]
    _sleep(work, read, until=0 if lost else read.now + _OVERDUE_MS)
    for game_id in lost:
        work.rounds.report(read.id, game_id, lost_result(playing[game_id]))


def _expire(work: UnitOfWork, read: TournamentSnapshot) -> None:
    tournament, seconds = read.tournament, work.settings.tournament_ttl_seconds
    if not tournament.round:  # it has no standings worth keeping
        seconds = min(seconds, work.settings.lobby_ttl_seconds)
    assert tournament.ended_at is not None
    if read.now < (expires_at := tournament.ended_at + seconds * 1000):
        _sleep(work, read, until=expires_at)
    else:
        organising.remove(work, read)
