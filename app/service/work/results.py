"""Counting an ended game: games, wins, experience points and ratings, exactly once."""

from app.domain import scoring
from app.domain.player import PastGame, PastSeat, Player
from app.domain.table import Table
from app.service.games import commits, news
from app.service.games.fair_play import day_of
from app.service.players.leaderboard import week_of
from app.service.retry import retrying
from app.service.work import ratings
from app.store import Store, UnitOfWork
from app.store.errors import Conflict
from app.store.snapshot import Snapshot


def record(store: Store, snapshot: Snapshot) -> None:
    """Count the result and pack the game, unless another worker has."""

    def attempt() -> None:
        nonlocal snapshot
        if not snapshot.recorded and store.commit_chores([_count(store, snapshot)]) == [False]:
            snapshot = commits.load(store, snapshot.table.id)
            raise Conflict

    retrying(attempt)


def _count(store: Store, snapshot: Snapshot) -> UnitOfWork:
    table, work = snapshot.table, store.begin()
    ended_at = table.ended_at or table.updated_at
    before = store.players.load(table.players)
    now_rated = _rated(
        table, {k: each.in_week(week_of(snapshot.now)) for k, each in before.items()}
    )
    rating_changes = {
        seat: each.rating - before[each.id].rating for seat, each in now_rated.items()
    }
    for seat, chair in enumerate(table.chairs):
        if (player := before.get(chair.player or "")) and table.game and not table.terms.practice:
            after = now_rated.get(seat, player).in_week(week_of(snapshot.now))
            work.players.save(player, _with_totals(table, seat, after, player))
            work.history.add_result(
                player.id, _past(table, seat, ended_at, rating_changes.get(seat))
            )
    work.games.mark_recorded(table, rating_changes)
    news.report_end(work, table, before, rating_changes, snapshot.now)
    work.games.pack(table)
    work.expiry.file(table, table.updated_at)
    work.schedule.clear_timer(table)
    return work


def _rated(table: Table, players: dict[str, Player]) -> dict[int, Player]:
    """By seat, the players whose rating the game moves."""
    seats = range(len(table.chairs))
    after = {
        seat: player.after_rated_game(
            each.player or each.computer or "" for each in table.chairs if each.player != player.id
        )
        for seat, player in ratings.rated(table, players, scoring.rated_ranks(table)).items()
    }
    for seat in table.no_shows:  # the first of a day is free
        player = players.get(table.player_at(seat))
        if player and player.no_show_day == day_of(table.ended_at or 0):
            last = {each: int(each == seat) for each in seats}
            after[seat] = ratings.at_most(ratings.rated(table, players, last)[seat], player.rating)
    return after


def _with_totals(table: Table, seat: int, player: Player, before: Player) -> Player:
    if seat in table.no_shows:
        player = player._replace(no_show_day=day_of(table.ended_at or 0))
    if scoring.counts(table):
        levels = {chair.computer for chair in table.chairs if chair.computer and not chair.player}
        player = player.after_game(
            [str(len(table.chairs)), *sorted(levels)],
            won=scoring.has_won(table, seat),
            lost=scoring.has_lost(table, seat),
            xp=scoring.xp_won(table, seat),
        )
    has_gained = player.xp > before.xp or player.rating > before.rating
    if has_gained and (player.bot or table.chairs[seat].bot):
        return player._replace(scored_as_bot=True)
    return player


def _past(table: Table, seat: int, ended_at: int, rating_change: int | None) -> PastGame:
    seats = tuple(
        PastSeat(chair.player, chair.computer, table.place_of(number))
        for number, chair in enumerate(table.chairs)
    )
    terms, xp = table.terms, scoring.xp_won(table, seat)
    return PastGame(
        table.id, ended_at, terms.preset, seats, table.status, terms.rated, xp, rating_change
    )
