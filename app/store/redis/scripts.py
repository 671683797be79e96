"""The Lua scripts in `lua/`."""

from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files

from app.store.redis import keys

_FOLDER = files("app.store.redis") / "lua"


class Script:
    """A script from `lua/`. `uses` names the files of `lua/lib/` to put in front of it."""

    def __init__(self, name: str, uses: Sequence[str] = (), *, even_if_full: bool = False) -> None:
        # With `#!lua`, a full or read-only Redis refuses the script before it starts, not halfway.
        parts = ["#!lua flags=allow-oom" if even_if_full else "#!lua"]
        parts += [f"local {constant} = '{key}'" for constant, key in keys.LUA_CONSTANTS.items()]
        parts += [(_FOLDER / "lib" / f"{each}.lua").read_text() for each in uses]
        self.source = "\n".join([*parts, (_FOLDER / f"{name}.lua").read_text()])
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()
