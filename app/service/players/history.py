"""A player's past results and statistics. Neither costs more for a long history."""

from app.domain.player import PastGame, Player, Tally
from app.domain.rules.options import MAX_SEATS, MAX_SEATS_WITH_ONE_DECK, MIN_SEATS
from app.domain.table import LEVELS
from app.service.views import Json, Names, named, timestamp
from app.store import Store
from app.store.pages import Page, PageRequest


def results(store: Store, player: str, opponent: str | None, request: PageRequest) -> Page[Json]:
    by_age = {
        f"{game.at:012x}{game.id}": game
        for game in store.history.results(player)
        if opponent is None or opponent in _opponents(game, player)
    }
    rest = sorted((each for each in by_age if each < (request.cursor or "g")), reverse=True)
    games = [by_age[cursor] for cursor in rest[: request.limit]]
    names = store.players.names(seat.player for game in games for seat in game.seats if seat.player)
    stored = store.games.existing([game.id for game in games])
    items = [_result(game, player, names) | {"expired": game.id not in stored} for game in games]
    return Page(items, rest[request.limit - 1] if len(rest) > request.limit else None)


def statistics(player: Player) -> Json:
    tallies = {each.of: each for each in player.tallies}

    def row(kind: object) -> Json:
        _, games, wins, losses = tallies.get(str(kind), Tally(""))
        return {"games": games, "wins": wins, "losses": losses}

    # Older programs know only the tables of one deck, so a larger size is listed once it is played.
    sizes = [
        n
        for n in range(MIN_SEATS, MAX_SEATS + 1)
        if n <= MAX_SEATS_WITH_ONE_DECK or str(n) in tallies
    ]
    return {
        "games": player.games,
        "wins": player.wins,
        "losses": player.losses,
        "by_seat_count": [{"seat_count": n, **row(n)} for n in sizes],
        "by_computer": [{"computer": level, **row(level)} for level in LEVELS],
        "streaks": {
            "current_wins": max(0, player.streak),
            "current_losses": max(0, -player.streak),
            "most_wins": player.best_streak,
            "most_losses": -player.worst_streak,
        },
    }


def _opponents(game: PastGame, player: str) -> list[str | None]:
    return [seat.player or seat.computer for seat in game.seats if seat.player != player]


def _result(game: PastGame, player: str, names: Names) -> Json:
    own = [seat.player for seat in game.seats].index(player)
    return {
        "game_id": game.id,
        "ended_at": timestamp(game.at),
        "status": game.status,
        "end_reason": game.end_reason,
        "preset": game.preset,
        "rated": game.rated,
        "tag": game.tag,
        "voided": game.voided,
        "assisted": game.assisted,
        "tournament_id": game.tournament_id,
        "seat": own,
        "place": game.seats[own].place,
        "xp_won": game.xp,
        "rating_change": game.rating_change,
        "seats": [
            {
                "seat": number,
                "player": named(seat.player, names) if seat.player else None,
                "computer": seat.computer,
                "left": seat.left,
                "place": seat.place,
            }
            for number, seat in enumerate(game.seats)
        ],
    }
