"""Logs are JSON lines on standard error, so users' text cannot forge a line."""

import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

import orjson

_logger = logging.getLogger("palace")


def info(event: str, **fields: Any) -> None:
    """There is one of these for each request, so it skips the cost of a `LogRecord`."""
    if _logger.isEnabledFor(logging.INFO):
        _write("info", event, fields)


def warning(event: str, **fields: Any) -> None:
    if _logger.isEnabledFor(logging.WARNING):
        _write("warning", event, fields)


def fault(event: str, error: BaseException, **fields: Any) -> None:
    _write("error", event, fields | _where(error))


def set_up(level: str) -> None:
    """Also brings the libraries' warnings into the same format."""
    logging.basicConfig(level=logging.WARNING, handlers=[LibraryHandler()], force=True)
    _logger.setLevel(level.upper())


class LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        fields = {"message": record.getMessage().partition("\n")[0]}
        error = record.exc_info[1] if record.exc_info else None
        _write(record.levelname.lower(), record.name, fields | (_where(error) if error else {}))


def _where(error: BaseException) -> dict[str, Any]:
    """The kind of error and its stack, but not its text, which may name a hidden card."""
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "error": type(error).__name__,
        "stack": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
    }


def _write(level: str, event: str, fields: dict[str, Any]) -> None:
    line = {"time": datetime.now(UTC), "level": level, "event": event, **fields}
    sys.stderr.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE).decode())
