"""Settings, each read from the variable `PALACE_<NAME>`. docs/operations.md explains them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from app.domain.schedule import Lifetimes

_DAY = 86_400
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True)
_SWITCH |= dict.fromkeys(("off", "false", "no", "0"), False)
_LOG_LEVELS = ("debug", "info", "warning", "error")
_LIMITS = (
    "limit_requests",
    "limit_registrations",
    "limit_wrong_codes",
    "limit_open_games",
    "limit_parked",
)
_MAY_BE_ZERO = (*_LIMITS, "redis_wait_replicas", "trusted_proxies")


class SetupError(Exception):
    """Something that the operator must mend, said in one line."""


@dataclass(frozen=True)
class Settings:
    redis_url: str = ""
    redis_timeout_ms: int = 2000
    redis_wait_replicas: int = 0

    lobby_ttl_seconds: int = _DAY
    idle_ttl_seconds: int = 14 * _DAY
    ended_ttl_seconds: int = 7 * _DAY
    quick_turn_seconds: int = 60

    # A limit of 0 is no limit.
    rate_limits: bool = True
    limit_requests: int = 20_000
    limit_registrations: int = 500
    limit_wrong_codes: int = 200
    limit_open_games: int = 500
    limit_parked: int = 250

    trusted_proxies: int = 0
    max_connections: int = 15_000
    log_level: str = "info"

    @property
    def lifetimes(self) -> Lifetimes:
        return Lifetimes(self.lobby_ttl_seconds, self.idle_ttl_seconds, self.ended_ttl_seconds)


def read_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    chosen = {
        field.name: _read(field.name, field.default, text)
        for field in fields(Settings)
        if (text := environ.get(f"PALACE_{field.name.upper()}", "").strip())
    }
    settings = Settings(**chosen)
    no_limits: dict[str, Any] = dict.fromkeys(_LIMITS, 0)
    return settings if settings.rate_limits else replace(settings, **no_limits)


def _read(name: str, default: object, text: str) -> Any:
    if isinstance(default, bool):
        if text.lower() in _SWITCH:
            return _SWITCH[text.lower()]
        expected = "on or off"
    elif isinstance(default, int):
        least = 0 if name in _MAY_BE_ZERO else 1
        if text.isdecimal() and len(text) < 10 and int(text) >= least:
            return int(text)
        expected = f"a whole number from {least} to 999999999"
    elif name == "log_level":
        if text.lower() in _LOG_LEVELS:
            return text.lower()
        expected = f"one of {', '.join(_LOG_LEVELS)}"
    else:
        return text
    raise SetupError(f"PALACE_{name.upper()} must be {expected}, not {text!r}.")
