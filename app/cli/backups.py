"""`palace backup` and `palace restore`. A backup is a Redis snapshot (an RDB file)."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from time import sleep, strftime
from typing import Any

from redis import RedisError

from app.cli.data_folder import DataFolder, client_at, server_that_wrote
from app.cli.private_redis import DURABLE_CONFIG, run_redis
from app.cli.redis_install import Server, find_redis_tool, redis_server
from app.errors import SetupError
from app.settings import Settings
from app.store.redis import keys
from app.store.redis.client import Client, cause_of

_TLS_FLAGS = {"ssl_ca_certs": "--cacert", "ssl_certfile": "--cert", "ssl_keyfile": "--key"}


def back_up(settings: Settings, file: Path) -> None:
    """If `file` exists, it is replaced only once the new backup is complete."""
    if not (program := find_redis_tool(None, "cli")):
        raise SetupError("A backup needs redis-cli or valkey-cli on your PATH.")
    flags, password = _cli_flags(settings)
    environ = os.environ | ({"REDISCLI_AUTH": password} if password else {})
    try:
        with tempfile.TemporaryDirectory(prefix=".palace-backup-", dir=file.parent) as drafts:
            draft = Path(drafts, "backup.rdb")
            command = [program, *flags, "--rdb", str(draft)]
            done = subprocess.run(command, env=environ, capture_output=True, text=True, umask=0o077)
            if done.returncode or not draft.exists() or not server_that_wrote(draft):
                cause = done.stderr.strip().rpartition("\n")[2]
                raise SetupError(
                    f"Redis gave no snapshot ({cause}). Its user needs `+sync +replconf`; a"
                    " managed host may offer only its own backups."
                )
            draft.replace(file)
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}.") from None


def restore(file: Path, data_dir: Path, *, replace: bool, db: int | None) -> Path | None:
    """Restore a backup into a data folder, which changes only if the backup loads.

    Returns the folder that the old data was moved to, if there was any.
    """
    if not (writer := server_that_wrote(file)):
        raise SetupError(f"{file} is not a backup from `palace backup`.")
    folder = DataFolder(data_dir)
    with folder.locked() as lock:
        if folder.aof_dir.exists() and not replace:
            raise SetupError(f"{folder.path} holds data. Give --replace, or choose another folder.")
        server, replaced = redis_server(writer), None
        try:
            with tempfile.TemporaryDirectory(prefix="restoring-", dir=folder.path) as temporary:
                staging = DataFolder(Path(temporary))
                _convert_to_aof(file, server, staging, lock, db)
                if folder.aof_dir.exists():
                    prefix = strftime("replaced-%Y%m%d-%H%M%S-")
                    replaced = Path(tempfile.mkdtemp(prefix=prefix, dir=folder.path))
                    folder.aof_dir.rename(replaced / folder.aof_dir.name)
                staging.aof_dir.rename(folder.aof_dir)
        except OSError as error:
            raise SetupError(f"Cannot restore into {folder.path}: {error.strerror}.") from None
        folder.record_server(server, folder.socket)
        os.sync()
    return replaced


def _convert_to_aof(
    file: Path, server: Server, staging: DataFolder, lock: int, db: int | None
) -> None:
    """Have Redis load the snapshot, which proves it intact, and write it as append-only files."""
    shutil.copyfile(file, staging.path / "dump.rdb")
    try:
        with run_redis(server, staging, lock, {"databases": 256}) as redis:
            client = client_at(redis.socket)
            # The private Redis uses database 0, so move the games there and drop everything else.
            client.swapdb(0, _database_with_games(redis.socket) if db is None else db)
            for name in client.info("keyspace").keys() - {"db0"}:
                client_at(redis.socket, int(name[2:])).flushdb(asynchronous=True)
            for option, value in DURABLE_CONFIG.items():
                client.config_set(option, value)
            info: dict[str, Any] = {"aof_rewrite_in_progress": 1}
            while info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]:
                sleep(0.05)
                info = client.info("persistence")
            if info["aof_last_bgrewrite_status"] != "ok":
                raise SetupError(staging.last_logged_error())
    except (SetupError, RedisError) as error:
        raise SetupError(f"Nothing was restored from {file}. {error}") from None


def _database_with_games(socket: Path) -> int:
    numbers = [int(name[2:]) for name in client_at(socket).info("keyspace")]
    with_games = [n for n in numbers if any(client_at(socket, n).scan_iter(keys.ALL, count=1000))]
    if len(with_games) > 1:
        raise SetupError(f"It has games in the databases {with_games}. Choose one with --db.")
    return with_games[0] if with_games else 0


def _cli_flags(settings: Settings) -> tuple[list[str], str | None]:
    """The flags and the password with which redis-cli can reach the primary."""
    client = Client(settings)
    try:
        connection = client.connect()  # with Sentinel, this finds out which server is the primary
    except (RedisError, OSError) as error:
        raise SetupError(f"Cannot reach Redis: {cause_of(error)}") from None
    connection.disconnect()
    options = client.pool.connection_kwargs
    flags = ["--user", options["username"]] if options.get("username") else []
    if "path" in options:
        return [*flags, "-s", options["path"]], options.get("password")
    flags += ["-h", connection.host, "-p", str(connection.port)]
    if settings.redis_url.startswith("rediss"):
        flags += ["--tls", "--sni", connection.host]
        for name, flag in _TLS_FLAGS.items():
            if name in options:
                flags += [flag, options[name]]
        if options.get("ssl_cert_reqs") == "none":
            flags.append("--insecure")
    return flags, options.get("password")
