"""How a rated game moves ratings, by openskill's Plackett-Luce model."""

from collections.abc import Mapping

from openskill.models import PlackettLuce, PlackettLuceRating

from app.domain.player import POINTS_PER_MU, Player
from app.domain.scoring import COMPUTER_RATINGS
from app.domain.table import Chair, Table

MOST_ABOVE_A_COMPUTER = 400

# With this beta, 400 points between settled players are odds of ten to one.
_MODEL = PlackettLuce(beta=2.9)
# A player's sigma after a few hundred games. A computer gets the mu at which such a player would
# show the computer's rating.
_SETTLED_SIGMA = 1.4


def rated(table: Table, players: Mapping[str, Player], ranks: dict[int, int]) -> dict[int, Player]:
    """The players with their new ratings, by seat. The lowest number in `ranks` is the best."""
    if not ranks:
        return {}
    teams = [[_skill(chair, players)] for chair in table.chairs]
    outcome = _MODEL.rate(teams, ranks=[float(ranks[seat]) for seat in range(len(teams))])
    levels = [chair.computer for chair in table.chairs if chair.computer and not chair.player]
    after = {}
    for seat, (chair, (skill,)) in enumerate(zip(table.chairs, outcome, strict=True)):
        if before := players.get(chair.player or ""):
            player = before._replace(mu=skill.mu, sigma=skill.sigma)
            if len(table.players) == 1:
                ceiling = max(map(COMPUTER_RATINGS.__getitem__, levels)) + MOST_ABOVE_A_COMPUTER
                player = at_most(player, max(before.rating, ceiling))
            after[seat] = player
    return after


def _skill(chair: Chair, players: Mapping[str, Player]) -> PlackettLuceRating:
    if chair.player and chair.player in players:
        return _MODEL.rating(players[chair.player].mu, players[chair.player].sigma)
    if chair.computer and not chair.player:
        mu = (COMPUTER_RATINGS[chair.computer] - 1000) / POINTS_PER_MU + 3 * _SETTLED_SIGMA
        return _MODEL.rating(mu, 0.01)
    return _MODEL.rating()  # a deleted player counts as a newcomer, so the winner is not robbed


def at_most(player: Player, rating: int) -> Player:
    return player._replace(mu=player.mu - max(0, player.rating - rating) / POINTS_PER_MU)
