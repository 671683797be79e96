"""Sites, and their keys."""

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.site import Site
from app.store.formats import codec
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client


class Sites:
    def __init__(self, client: Client) -> None:
        self._client = client

    def load(self, site_id: str) -> Site | None:
        stored_format, state = self._client.execute("HMGET", keys.site(site_id), "format", "state")
        if not stored_format:
            return None
        codec.require_known(stored_format)
        return codec.read_site(state)

    def all(self) -> list[Site]:
        """Oldest first."""
        return list(filter(None, map(self.load, self._client.execute("ZRANGE", keys.SITES, 0, -1))))

    def count_players(self, site_id: str) -> int:
        return int(self._client.execute("ZCARD", keys.site_players(site_id)))

    def remove_rest(self, site: Site) -> None:
        """Remove what is left of a deleted site once its players and games are gone."""
        cursor = None
        while cursor != "0":
            pattern = f"{keys.world(site.id)}:*"
            cursor, found = self._client.execute(
                "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000
            )
            self._client.pipeline([("UNLINK", key) for key in found])
        last = Batch(self._client, even_if_full=True)
        last.write("UNLINK", keys.external_ids(site.id))
        last.write("UNLINK", keys.site(site.id))
        last.write("ZREM", keys.SITES, site.id)
        last.commit()


class SiteWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def require_live(self, site_id: str) -> None:
        gone = Refusal(Why.TOKEN_UNKNOWN)
        self._batch.step("expect", [keys.site(site_id)], 1, "HGET", "live", otherwise=gone)

    def require_fewer_players(self, site_id: str, limit: int) -> None:
        full = Refusal(Why.SITE_PLAYER_LIMIT, limit=limit)
        self._batch.require_below(limit, "ZCARD", keys.site_players(site_id), otherwise=full)

    def expect_unchanged(self, site: Site) -> None:
        self._batch.expect("HGET", keys.site(site.id), "revision", reply=site.revision)

    def save(self, before: Site | None, site: Site) -> None:
        """The commit raises `Conflict` if the site has changed since `before` was read."""
        batch, key = self._batch, keys.site(site.id)
        batch.expect("HGET", key, "revision", reply=before.revision if before else "")
        site = site._replace(revision=site.revision + 1)
        batch.set_fields(
            key,
            format=codec.FORMAT,
            revision=site.revision,
            state=codec.write_site(site),
            live=int(not site.deleted),
            hooked=int(bool(site.active_webhook)),
            requests="" if site.limit_requests is None else site.limit_requests,
        )
        batch.write("ZADD", keys.SITES, site.created_at, site.id)
        if before and (site.deleted or site.key_hash != before.key_hash):
            batch.delete(*map(keys.token, filter(None, [before.key_hash, before.old_key_hash])))
            batch.write("PUBLISH", keys.REVOKED, site.id)
        if not site.deleted:
            holder = keys.SITE_KEY_MARK + site.id
            batch.write("SET", keys.token(site.key_hash), holder)
            if site.old_key_hash:
                batch.write("SET", keys.token(site.old_key_hash), holder, "PXAT", site.grace_until)
