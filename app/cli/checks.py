"""What must hold before a process starts. Each failure is one line for the operator."""

import errno
import socket
from time import monotonic, sleep

from redis import Redis, RedisError
from redis.exceptions import AuthenticationError, BusyLoadingError

from app.errors import SetupError
from app.settings import Settings
from app.store.redis.connection import address_of, open_pool

MIN_REDIS = 7


def require_free_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        raise SetupError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None


def require_redis(settings: Settings, seconds: float = 2) -> None:
    """Waits a little, since Redis is often started at the same moment."""
    client = Redis(connection_pool=open_pool(settings, text=True))
    where = address_of(settings.redis_url)
    give_up_at = monotonic() + seconds
    while True:
        try:
            version = str(client.info("server")["redis_version"])
            break
        except BusyLoadingError:
            return
        except AuthenticationError:
            raise SetupError(
                f"Redis at {where} refuses the password in PALACE_REDIS_URL."
            ) from None
        except (RedisError, OSError) as error:
            if monotonic() > give_up_at:
                cause = str(error).partition("\n")[0].partition(" : <")[0]
                raise SetupError(f"Cannot reach Redis at {where}: {cause}") from None
            sleep(0.05)
        finally:
            client.connection_pool.disconnect()
    if int(version.split(".")[0]) < MIN_REDIS:
        raise SetupError(
            f"Redis at {where} is version {version}; Palace needs {MIN_REDIS} or later."
        )
