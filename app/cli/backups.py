"""`palace backup` and `palace restore`. A backup is a Redis snapshot: one moment, in one file."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from time import sleep, strftime
from typing import Any

from redis import RedisError

from app.cli.data_folder import DataFolder, client_at, writer_of
from app.cli.private_redis import DURABLE, running
from app.cli.redis_install import Server, redis_server, tool_beside
from app.errors import SetupError
from app.settings import Settings
from app.store.redis import keys
from app.store.redis.client import Client, cause_of

_TLS_FLAGS = {"ssl_ca_certs": "--cacert", "ssl_certfile": "--cert", "ssl_keyfile": "--key"}


def back_up(settings: Settings, file: Path) -> None:
    """An earlier backup of that name is replaced only by a whole one."""
    if not (program := tool_beside(None, "cli")):
        raise SetupError("A backup needs redis-cli or valkey-cli on your PATH.")
    flags, password = _cli_flags(settings)
    environ = os.environ | ({"REDISCLI_AUTH": password} if password else {})
    try:
        with tempfile.TemporaryDirectory(prefix=".palace-backup-", dir=file.parent) as drafts:
            draft = Path(drafts, "backup.rdb")
            command = [program, *flags, "--rdb", str(draft)]
            done = subprocess.run(command, env=environ, capture_output=True, text=True, umask=0o077)
            if done.returncode or not draft.exists() or not writer_of(draft):
                cause = done.stderr.strip().rpartition("\n")[2]
                raise SetupError(
                    f"Redis gave no snapshot ({cause}). Its user needs `+sync +replconf`; a"
                    " managed host may offer only its own backups."
                )
            draft.replace(file)
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}.") from None


def restore(file: Path, data_dir: Path, *, replace: bool, db: int | None) -> Path | None:
    """The folder changes only once the backup has loaded. Returns where its old data went."""
    if not (writer := writer_of(file)):
        raise SetupError(f"{file} is not a backup from `palace backup`.")
    folder = DataFolder(data_dir)
    with folder.locked() as lock:
        if folder.files.exists() and not replace:
            raise SetupError(f"{folder.path} holds data. Give --replace, or choose another folder.")
        server, replaced = redis_server(writer), None
        try:
            with tempfile.TemporaryDirectory(prefix="restoring-", dir=folder.path) as place:
                staging = DataFolder(Path(place))
                _load(file, server, staging, lock, db)
                if folder.files.exists():
                    prefix = strftime("replaced-%Y%m%d-%H%M%S-")
                    replaced = Path(tempfile.mkdtemp(prefix=prefix, dir=folder.path))
                    folder.files.rename(replaced / folder.files.name)
                staging.files.rename(folder.files)
        except OSError as error:
            raise SetupError(f"Cannot restore into {folder.path}: {error.strerror}.") from None
        folder.note(server, folder.socket)
        os.sync()
    return replaced


def _load(file: Path, server: Server, staging: DataFolder, lock: int, db: int | None) -> None:
    """Redis itself turns the snapshot into a new append-only file, and so proves it whole."""
    shutil.copyfile(file, staging.path / "dump.rdb")
    try:
        with running(server, staging, lock, {"databases": 256}) as redis:
            client = client_at(redis.socket)
            client.swapdb(0, _database_with_games(redis.socket) if db is None else db)
            for name in client.info("keyspace").keys() - {"db0"}:
                client_at(redis.socket, int(name[2:])).flushdb(asynchronous=True)
            for option, value in DURABLE.items():
                client.config_set(option, value)
            info: dict[str, Any] = {"aof_rewrite_in_progress": 1}
            while info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]:
                sleep(0.05)
                info = client.info("persistence")
            if info["aof_last_bgrewrite_status"] != "ok":
                raise SetupError(staging.last_complaint())
    except (SetupError, RedisError) as error:
        raise SetupError(f"Nothing was restored from {file}. {error}") from None


def _database_with_games(socket: Path) -> int:
    numbers = [int(name[2:]) for name in client_at(socket).info("keyspace")]
    ours = [n for n in numbers if any(client_at(socket, n).scan_iter(keys.ALL, count=1000))]
    if len(ours) > 1:
        raise SetupError(f"It has games in the databases {ours}. Choose one with --db.")
    return ours[0] if ours else 0


def _cli_flags(settings: Settings) -> tuple[list[str], str | None]:
    """How redis-cli reaches the primary, which Sentinel may have to name, and the password."""
    client = Client(settings)
    try:
        connection = client.connect()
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
        flags += [
            w for name, flag in _TLS_FLAGS.items() if name in options for w in (flag, options[name])
        ]
        flags += ["--insecure"] * (options.get("ssl_cert_reqs") == "none")
    return flags, options.get("password")
