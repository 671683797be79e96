"""Lines out and lines in, for a terminal or a pipe."""

import io
import sys
import time
from contextlib import suppress
from importlib import import_module

from rich.console import Console, RenderableType

_PAUSE_SECONDS = 0.5


class Screen:
    def __init__(self) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self._is_live = sys.stdin.isatty() and sys.stdout.isatty()
        if self._is_live:
            with suppress(ImportError):
                import_module("readline")  # gives `input` its arrow keys
        self._console = Console(markup=False, emoji=False, highlight=False)
        self.has_symbols = self._console.encoding.startswith("utf")

    def say(self, text: RenderableType = "", style: str | None = None) -> None:
        # A pipe has no width, and a line that is broken there is hard to search for.
        self._console.print(text, style=style, soft_wrap=not self._console.is_terminal)

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of input."""
        try:
            answer = input(prompt)
        except (EOFError, KeyboardInterrupt):
            self.say()
            raise
        if not self._is_live:  # nothing has echoed the Enter
            self.say()
        return answer.strip()

    def pause(self) -> None:
        """Time for a person to follow the other seats' moves."""
        if self._is_live:
            time.sleep(_PAUSE_SECONDS)
