"""The operator's side: making, changing and deleting sites."""

from collections.abc import Callable
from typing import Any

from app.domain.site import Site
from app.errors import SetupError
from app.service import ids
from app.service.games import commits
from app.service.players import accounts
from app.service.retry import retrying
from app.service.sites import webhooks
from app.service.views import Json, timestamp
from app.store import Store
from app.store.pages import PageRequest
from app.store.webhooks import webhook_task

_STEP = PageRequest(limit=20)  # small, so that Redis serves the other games in between


def find(store: Store, id_or_name: str) -> Site:
    for site in store.sites.all():
        if id_or_name.strip() in (site.id, site.name):
            return site
    raise SetupError(f"No site has the id or name {id_or_name!r}. See `palace sites list`.")


def create(store: Store, name: str, webhook: str | None) -> Json:
    _require_free(store, name)
    key, secret = ids.new_site_key(), ids.new_webhook_secret()
    site = Site(ids.new_id(), name, store.now(), ids.hash_token(key), secret, webhook=webhook)
    work = store.begin()
    work.sites.save(None, site)
    work.commit()
    return {"id": site.id, "name": name, "key": key, "webhook_secret": secret}


def edit(store: Store, site: Site, changes: dict[str, Any]) -> Site:
    if changes.get("name", site.name) != site.name:
        _require_free(store, changes["name"])
    return _change(store, site, lambda now: now._replace(**changes), retry_now="webhook" in changes)


def rotate(store: Store, site: Site, grace_seconds: int) -> Json:
    key, secret = ids.new_site_key(), ids.new_webhook_secret()
    grace_until = store.now() + grace_seconds * 1000

    def rotated(old: Site) -> Site:
        return old._replace(
            key_hash=ids.hash_token(key),
            webhook_secret=secret,
            old_key_hash=old.key_hash,
            old_webhook_secret=old.webhook_secret,
            grace_until=grace_until,
        )

    _change(store, site, rotated)
    new = {"id": site.id, "name": site.name, "key": key, "webhook_secret": secret}
    return new | {"old_ones_work_until": timestamp(grace_until)}


def delete(store: Store, site: Site) -> None:
    """Revoke the site's keys, then remove its data. If this is cut short, run it again."""
    site = _change(store, site, lambda now: now._replace(deleted=True, webhook=None))
    while players := store.players.of_site(site.id, _STEP).items:
        store.commit_each([accounts.removal(store, player) for player in players])
    while games := store.games.of_site(site.id, _STEP).items:
        works = [store.begin() for _ in games]
        for work, game in zip(works, games, strict=True):
            commits.remove(work, game.table)
        store.commit_each(works)
    work = store.begin(even_if_full=True)
    work.idempotency_keys.forget_all(site.id)
    work.commit()
    store.sites.remove_rest(site)


def describe(store: Store, site: Site) -> Json:
    limits = ("requests", "registrations", "parked")
    return {
        "id": site.id,
        "name": site.name,
        "created_at": timestamp(site.created_at),
        "deleted": site.deleted,
        "players": store.sites.count_players(site.id),
        "limits": {name: store.rate_limits.limit_of(site, name) for name in limits},
        "webhook": site.webhook,
        "delivery": webhooks.lag(store, site)._asdict() if site.webhook else None,
    }


def _change(
    store: Store, site: Site, decide: Callable[[Site], Site], *, retry_now: bool = False
) -> Site:
    def attempt() -> Site:
        before, work = find(store, site.id), store.begin(even_if_full=True)
        work.sites.save(before, after := decide(before))
        task, share = webhook_task(site.id)
        if not after.webhook:
            work.tasks.cancel(task)
        elif retry_now:
            progress = store.webhooks.progress(site.id)
            work.webhooks.note_delivered(
                site.id, progress.delivered if before.webhook else progress.last
            )
            work.tasks.schedule(task, share)
        work.commit()
        return after

    return retrying(attempt)


def _require_free(store: Store, name: str) -> None:
    if any(name == site.name for site in store.sites.all()):
        raise SetupError(f"A site is already called {name!r}. For a new key: palace sites rotate")
