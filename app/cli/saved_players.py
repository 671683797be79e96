"""The tokens of the players that this user has made on each server, kept in their config folder."""

import json
import os
import tempfile
from hashlib import sha256
from pathlib import Path

import click


class SavedPlayers:
    def __init__(self, url: str, kind: str) -> None:
        """Each server has a file of its own, so that no server is sent another's token."""
        self._url = url
        digest = sha256(url.encode()).hexdigest()[:16]
        self._path = Path(click.get_app_dir("palace"), f"{kind}-{digest}.json")

    def tokens(self) -> dict[str, str]:
        """The tokens by player name, with the most recently used at the end."""
        try:
            tokens = json.loads(self._path.read_bytes())["tokens"]
            return {name: token for name, token in tokens.items() if token.isascii()}
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}

    def save(self, name: str, token: str | None) -> None:
        others = {other: saved for other, saved in self.tokens().items() if other != name}
        folder = self._path.parent
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is private from the start, and the rename never leaves half a file.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
            json.dump({"url": self._url, "tokens": others | {name: token}}, file, indent=2)
        os.replace(file.name, self._path)
