"""The `count_result` task: adding an ended game to its players' totals and ratings, once."""

from app.domain import scoring
from app.domain.player import PastGame, PastSeat, Player
from app.domain.table import Table
from app.domain.tasks import has_result
from app.service.games import fair_play, news
from app.service.players.leaderboard import week_of
from app.service.tasks import ratings
from app.store import UnitOfWork
from app.store.snapshot import Snapshot


def count_result(work: UnitOfWork, game: Snapshot) -> None:
    table, week = game.table, week_of(game.now)
    if game.counted is not None or not has_result(table):
        return
    before = work.store.players.load(table.players)
    rated = _rated(table, {id_: each.in_week(week) for id_, each in before.items()})
    changes = {seat: each.rating - before[each.id].rating for seat, each in rated.items()}
    for seat, chair in enumerate(table.chairs):
        if (player := before.get(chair.player or "")) and table.game and not table.is_practice:
            after = scoring.after_game(table, seat, player, rated.get(seat, player).in_week(week))
            work.players.save(player, after)
            work.history.add_result(player.id, _past(table, seat, changes.get(seat)))
    by_seat = tuple(map(changes.get, range(len(table.chairs)))) if changes else ()
    work.games.mark_counted(table, counted := scoring.CountedResult(by_seat, week))
    if not scoring.gave_anything(table, counted):
        fair_play.give_back(work, table)
    news.report_end(work, table, changes, game.now)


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


def _past(table: Table, seat: int, rating_change: int | None) -> PastGame:
    seats = tuple(
        PastSeat(chair.player, chair.computer, table.place_of(number), chair.left)
        for number, chair in enumerate(table.chairs)
    )
    return PastGame(
        table.id,
        table.ended_at,
        table.terms.preset,
        seats,
        table.status,
        table.is_rated,
        scoring.xp_won(table, seat),
        rating_change,
        table.terms.tag,
        table.stakes.voided,
        table.ending.reason if table.ending else None,
        table.stakes.hint_taken,
        table.tournament_id,
    )
