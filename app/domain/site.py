"""A site: a games portal, an app or a chat bot that brings its own user accounts.

Each site's players and games are kept separate from everyone else's.
"""

from typing import NamedTuple


class Site(NamedTuple):
    id: str
    name: str
    created_at: int
    key_hash: str
    webhook_secret: str
    revision: int = 0
    webhook: str | None = None
    deleted: bool = False  # true while its players and games are being removed

    # The key and the secret from before the last rotation. They work until `grace_until`.
    old_key_hash: str | None = None
    old_webhook_secret: str | None = None
    grace_until: int = 0

    # None for the server's default, 0 for no limit.
    limit_requests: int | None = None
    limit_registrations: int | None = None
    limit_parked: int | None = None

    def webhook_secrets(self, now: int) -> list[str]:
        old = self.old_webhook_secret if now < self.grace_until else None
        return [self.webhook_secret, *filter(None, [old])]
