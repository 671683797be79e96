"""Which names a player may have. It goes by Unicode's properties, so it holds in any script."""

import unicodedata
from functools import cache
from pathlib import Path

import regex

from app.domain.errors import BadName
from app.domain.rules.errors import InvalidInput, Violation
from app.errors import SetupError
from app.service.views import DELETED_NAME
from app.settings import Settings

MAX_LENGTH = 32

_IGNORABLE = r"\p{Default_Ignorable_Code_Point}"
_PADDING = r"[\p{Zs}\p{Bidi_Control}\t\n\r\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}]"
_ENDS = regex.compile(rf"^{_PADDING}+|(?<!{_PADDING}){_PADDING}+\Z")
# The controls that change the direction of the text after them. Direction marks are allowed.
_OVERRIDES = "".join(
    rf"\p{{bc={each}}}" for each in ["LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"]
)
_CONTROL = regex.compile(rf"[\p{{Cc}}\p{{Zl}}\p{{Zp}}{_OVERRIDES}]")
# These symbols are invisible, but no Unicode property says so.
_BLANKS = (
    r"\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}\N{OBJECT REPLACEMENT CHARACTER}"
)
_VISIBLE = regex.compile(rf"[^{_IGNORABLE}\p{{White_Space}}\p{{Cf}}\p{{Mn}}\p{{Me}}{_BLANKS}]")


def tidied(typed: str) -> str | None:
    """The name, normalised and trimmed, or None if it is empty, too long or has controls."""
    name = _ENDS.sub("", unicodedata.normalize("NFC", typed))
    is_name = len(name) <= MAX_LENGTH and _VISIBLE.search(name) and not _CONTROL.search(name)
    return name if is_name else None


def require_allowed(settings: Settings, name: str) -> None:
    words = _words(name)
    if "".join(words) == "".join(_words(DELETED_NAME)):
        raise InvalidInput(Violation("name", BadName.NAME_RESERVED))
    whole, anywhere = refused_words(settings.refused_words_file)
    runs = {"".join(words[i:j]) for j in range(len(words) + 1) for i in range(j)}
    if runs & whole or any(part in "".join(words) for part in anywhere):
        raise InvalidInput(Violation("name", BadName.NAME_REFUSED))


@cache
def refused_words(file: str) -> tuple[set[str], set[str]]:
    """The words that are refused as whole words, and those (`*word*`) refused even inside one."""
    try:
        lines = Path(file).read_text(encoding="utf-8-sig").splitlines() if file else []
    except (OSError, UnicodeError) as error:
        raise SetupError(f"Cannot read PALACE_REFUSED_WORDS_FILE as UTF-8: {error}") from None
    entries = {line.strip(): "".join(_words(line)) for line in lines if not line.startswith("#")}
    anywhere = {word for line, word in entries.items() if line.startswith("*") and word}
    return set(entries.values()) - {""}, anywhere


def _words(text: str) -> list[str]:
    """Split text into words, ignoring case, width and invisible characters. Numbers count too."""
    plain = regex.sub(_IGNORABLE, "", unicodedata.normalize("NFKC", text))
    plain = regex.sub(rf"(?<=\p{{Ll}})(?=\p{{Lu}})|[{_BLANKS}]", " ", plain).casefold()
    return regex.findall(r"[\p{L}\p{M}]+|\p{N}+|\p{So}", plain)
