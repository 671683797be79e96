"""`palace failover`: a planned change of primary that loses nothing.

After a bare `SENTINEL FAILOVER` the old primary takes writes for some seconds, and then drops them.
"""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic, sleep
from typing import Any

from redis import Redis, RedisError
from redis.sentinel import MasterNotFoundError, SentinelConnectionPool

from app.errors import SetupError
from app.settings import Settings
from app.store.redis.client import cause_of
from app.store.redis.connection import open_pool

_STEP_SECONDS = 20
_PAUSE_MS = 60_000  # outlasts both steps, and ends by itself if this command is killed


def fail_over(settings: Settings) -> tuple[str, int]:
    """Returns the address of the new primary."""
    pool = open_pool(settings, text=True)
    if not isinstance(pool, SentinelConnectionPool):
        raise SetupError("A failover needs a PALACE_REDIS_URL that begins with redis+sentinel://.")
    try:
        # One connection, so that it stays with the old primary when Sentinel names the new one.
        old = Redis(connection_pool=pool, single_connection_client=True)
        old_address = _primary(pool)
        old.client_pause(_PAUSE_MS, all=False)
        try:
            _wait_for(lambda: _replicas_have_all(old), "No failover: a replica is behind or gone.")
            _ask_one_sentinel(pool)
            new = _wait_for(
                lambda: (now := _primary(pool)) != old_address and now,
                "Sentinel promoted no replica in time. Writes go on; see its log.",
            )
            old.replicaof(*new)
        finally:
            old.client_unpause()
    except RedisError as error:
        raise SetupError(f"The failover stopped: {cause_of(error)}") from None
    return new[0], int(new[1])


def _primary(pool: SentinelConnectionPool) -> Any:
    with suppress(MasterNotFoundError):  # a paused primary may look down to Sentinel
        return pool.sentinel_manager.discover_master(pool.service_name)
    return None


def _replicas_have_all(primary: Redis) -> bool:
    info = primary.info("replication")
    replicas = [info[f"slave{number}"] for number in range(info["connected_slaves"])]
    return bool(replicas) and all(each["offset"] >= info["master_repl_offset"] for each in replicas)


def _ask_one_sentinel(pool: SentinelConnectionPool) -> None:
    # Discovery has put a Sentinel that answers first in the list.
    pool.sentinel_manager.sentinels[0].sentinel_failover(pool.service_name)


def _wait_for(condition: Callable[[], Any], otherwise: str) -> Any:
    give_up_at = monotonic() + _STEP_SECONDS
    while not (value := condition()):
        if monotonic() > give_up_at:
            raise SetupError(otherwise)
        sleep(0.02)
    return value
