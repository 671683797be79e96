"""Ids, table codes, tokens and the shuffle: all that the server draws at random."""

import re
import secrets
from base64 import b64encode
from hashlib import sha256
from random import Random

from app.domain.rules.cards import Cards
from app.domain.rules.game import shuffled
from app.domain.rules.options import Rules
from app.domain.table import Secrets

ID_PATTERN = "[0-9a-f]{16}"

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that look alike
_CODE_LENGTH = 6
CODE_PATTERN = f"[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}"
_CODE = re.compile(CODE_PATTERN)
_CODE_SPACING = re.compile(r"[\s\-\u2010-\u2015]")


def new_id() -> str:
    return secrets.token_hex(8)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def read_code(typed: str) -> str | None:
    code = _CODE_SPACING.sub("", typed).upper()
    return code if _CODE.fullmatch(code) else None


def new_token(site_id: str | None = None) -> str:
    """A site's token names the site, so that a table can tell whose it was once it has expired."""
    return "palace_" + (f"{site_id}_" if site_id else "") + secrets.token_urlsafe(32)


def new_site_key() -> str:
    return "palace_site_" + secrets.token_urlsafe(32)


def new_webhook_secret() -> str:
    return "whsec_" + b64encode(secrets.token_bytes(32)).decode()


def hash_token(token: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return sha256(token.encode()).hexdigest()


def new_secrets(rules: Rules, seed: int | None = None, deck: Cards | None = None) -> Secrets:
    """Shuffle a deck. The computers get a separate seed, so their moves reveal no card."""
    practice = seed is not None or deck is not None
    shuffler = Random(f"deck:{seed}") if practice else secrets.SystemRandom()
    return Secrets(
        deck=deck or shuffled(rules, shuffler),
        salt=secrets.token_hex(16),
        dice=str(seed) if practice else secrets.token_hex(16),
    )
