"""A player and their totals."""

from typing import NamedTuple


class Player(NamedTuple):
    id: str
    name: str
    bot: bool
    created_at: int
    revision: int = 0
    site: str | None = None  # None in the open world
    external_id: str | None = None  # the site's own id for this player
    banned: bool = False

    games: int = 0
    wins: int = 0
    xp: int = 0

    # The estimate of skill and how unsure it is, on openskill's scale.
    mu: float = 25.0
    sigma: float = 25.0 / 3
    rated_games: int = 0

    week: str = ""  # the last week with a result, which the next three totals are for
    week_wins: int = 0
    week_xp: int = 0
    week_rated_games: int = 0

    @property
    def rating(self) -> int:
        """A cautious estimate, so that one lucky game does not top the list. It starts at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    def in_week(self, week: str) -> "Player":
        if week == self.week:
            return self
        return self._replace(week=week, week_wins=0, week_xp=0, week_rated_games=0)

    def without_standing(self) -> "Player":
        """With the points and the rating of a newcomer."""
        cleared = ("xp", "mu", "sigma", "rated_games", "week_xp", "week_rated_games")
        return self._replace(**{name: self._field_defaults[name] for name in cleared})

    def after_game(self, xp: int) -> "Player":
        """Only a win gives points."""
        won = int(xp > 0)
        return self._replace(
            games=self.games + 1,
            wins=self.wins + won,
            xp=self.xp + xp,
            week_wins=self.week_wins + won,
            week_xp=self.week_xp + xp,
        )

    def after_rating(self, mu: float, sigma: float) -> "Player":
        return self._replace(
            mu=mu,
            sigma=sigma,
            rated_games=self.rated_games + 1,
            week_rated_games=self.week_rated_games + 1,
        )
