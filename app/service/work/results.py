"""Counting an ended game: games, wins, experience points and ratings, exactly once."""

from app.domain import scoring
from app.domain.player import PastGame, PastSeat, Player
from app.domain.table import Table
from app.service.games import commits, news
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
        if snapshot.counted is None and store.commit_chores([_count(store, snapshot)]) == [False]:
            snapshot = commits.load(store, snapshot.table.id)
            raise Conflict

    retrying(attempt)


def _count(store: Store, snapshot: Snapshot) -> UnitOfWork:
    table, work = snapshot.table, store.begin()
    ended_at = (table.ending and table.ending.at) or table.updated_at
    before = store.players.load(table.players)
    now_rated = _rated(
        table, {k: each.in_week(week_of(snapshot.now)) for k, each in before.items()}
    )
    rating_changes = {
        seat: each.rating - before[each.id].rating for seat, each in now_rated.items()
    }
    for seat, chair in enumerate(table.chairs):
        if (player := before.get(chair.player or "")) and table.game and not table.is_practice:
            after = now_rated.get(seat, player).in_week(week_of(snapshot.now))
            work.players.save(player, scoring.after_game(table, seat, player, after))
            work.history.add_result(
                player.id, _past(table, seat, ended_at, rating_changes.get(seat))
            )
    by_seat = tuple(map(rating_changes.get, range(len(table.chairs)))) if rating_changes else ()
    work.games.mark_counted(table, scoring.CountedResult(by_seat))
    news.report_end(work, table, before, rating_changes, snapshot.now)
    work.games.pack(table)
    work.expiry.file(table, table.updated_at)
    work.schedule.clear_timer(table)
    return work


def _rated(table: Table, players: dict[str, Player]) -> dict[int, Player]:
    """The players whose rating the game moves, with their new ratings, by seat."""
    after = {
        seat: player.after_rated_game(
            each.player or each.computer or "" for each in table.chairs if each.player != player.id
        )
        for seat, player in ratings.rated(table, players, scoring.rated_ranks(table)).items()
    }
    for seat, chair in enumerate(table.chairs):
        player = players.get(chair.player or "")
        if player and (ranks := scoring.no_show_penalty(table, seat, player)):
            # A new player's rating can rise even after a loss, which a penalty must not do.
            after[seat] = ratings.at_most(ratings.rated(table, players, ranks)[seat], player.rating)
    return after


def _past(table: Table, seat: int, ended_at: int, rating_change: int | None) -> PastGame:
    seats = tuple(
        PastSeat(chair.player, chair.computer, table.place_of(number))
        for number, chair in enumerate(table.chairs)
    )
    terms, xp = table.terms, scoring.xp_won(table, seat)
    return PastGame(
        table.id, ended_at, terms.preset, seats, table.status, table.is_rated, xp, rating_change
    )
