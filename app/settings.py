"""Settings, each read from the variable `PALACE_<NAME>`.

docs/operations.md and docs/limits.md explain them.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.domain.lifetimes import Lifetimes
from app.errors import SetupError

_DAY = 86_400

# A description says what the value must be, for the error message.
_Count = Annotated[int, Field(ge=0, lt=10**9, description="a whole number from 0 to 999999999")]
_Positive = Annotated[int, Field(ge=1, lt=10**9, description="a whole number from 1 to 999999999")]
_CountOrAuto = Annotated[
    int | None, Field(ge=0, lt=10**9, description="a whole number from 0 to 999999999")
]
_Switch = Annotated[bool, Field(description="on or off")]
_LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"],
    BeforeValidator(str.lower),
    Field(description="one of debug, info, warning, error"),
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PALACE_")

    redis_url: str = ""
    redis_timeout_ms: _Positive = 2000
    redis_wait_replicas: _Count = 0
    redis_memory_mb: _Count = 0  # for the private Redis; 0 is a quarter of the machine's

    lobby_ttl_seconds: _Positive = _DAY
    idle_ttl_seconds: _Positive = 14 * _DAY
    ended_ttl_seconds: _Positive = 7 * _DAY
    unplayed_ttl_seconds: _Positive = 3600
    tournament_ttl_seconds: _Positive = 90 * _DAY
    player_ttl_seconds: _Count = 0  # 0 is for ever
    quick_turn_seconds: _Positive = 60
    absent_seconds: _Positive = 60

    # A limit of 0 is no limit.
    rate_limits: _Switch = True
    limit_requests: _Count = 20_000
    limit_registrations: _Count = 500
    limit_wrong_codes: _Count = 200
    limit_open_games: _Count = 500
    limit_parked: _Count = 250
    limit_ended_games: _Count = 1000
    limit_unplayed_games: _Count = 100
    limit_comebacks: _Count = 20
    limit_rematches: _Count = 3
    limit_invitations: _Count = 20
    limit_hints: _Count = 2000
    limit_reviews: _Count = 60
    limit_exports: _Count = 100
    limit_reactions: _Count = 50
    limit_reaction_seconds: _Count = 3  # the least time between two of one person's reactions
    limit_open_tournaments: _Count = 20
    limit_tournaments: _Count = 1000
    limit_entries: _Count = 50
    limit_site_open_tournaments: _Count = 100
    limit_site_tournaments: _Count = 10_000
    limit_site_requests: _Count = 200_000
    limit_site_registrations: _Count = 100_000
    limit_site_parked: _Count = 5000
    # None is in proportion to Redis's memory limit; see app/service/sites/limits.py.
    limit_site_players: _CountOrAuto = None
    limit_site_open_games: _CountOrAuto = None
    limit_site_ended_games: _CountOrAuto = None

    open_sign_up: _Switch = True
    refused_words_file: str = ""
    feed_items: _Positive = 1_000_000
    webhook_ca_file: str = ""
    webhook_proxy: str = ""

    trusted_proxies: _Count = 0
    max_connections: _Positive = 15_000
    log_level: _LogLevel = "info"

    @property
    def lifetimes(self) -> Lifetimes:
        lobby, ended, soon = (
            self.lobby_ttl_seconds,
            self.ended_ttl_seconds,
            self.unplayed_ttl_seconds,
        )
        return Lifetimes(lobby, self.idle_ttl_seconds, ended, min(soon, ended), min(soon, lobby))

    @model_validator(mode="before")
    @classmethod
    def _trim(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {name: text for name, value in values.items() if (text := str(value).strip())}

    @model_validator(mode="after")
    def _lift_limits(self) -> Self:
        for name in type(self).model_fields:
            if name.startswith("limit_") and not self.rate_limits:
                setattr(self, name, 0)
        return self


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        expected = Settings.model_fields[name].description
        raise SetupError(
            f"PALACE_{name.upper()} must be {expected}, not {first['input']!r}."
        ) from None
