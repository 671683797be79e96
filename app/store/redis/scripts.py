"""The Lua scripts in `lua/`."""

from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files

from app.store.redis import keys

_FOLDER = files("app.store.redis") / "lua"


class Script:
    """A script, after the key prefixes and the functions in `lua/lib/` that it uses."""

    def __init__(self, name: str, uses: Sequence[str] = (), *, even_if_full: bool = False) -> None:
        # With this first line, a full or read-only Redis refuses the script before it starts.
        parts = ["#!lua flags=allow-oom" if even_if_full else "#!lua"]
        parts += [f"local {constant} = '{prefix}'" for constant, prefix in keys.PREFIXES.items()]
        parts += [(_FOLDER / "lib" / f"{each}.lua").read_text() for each in uses]
        self.source = "\n".join([*parts, (_FOLDER / f"{name}.lua").read_text()])
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()
