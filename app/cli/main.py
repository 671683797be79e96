"""The `palace` command. Each subcommand imports only what it needs, so that it starts quickly."""

import os
import shlex
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from app.cli.options import data_dir_option, settings_and_logs
from app.domain.rules.errors import Refusal
from app.errors import SetupError
from app.settings import read_settings

_COMMANDS_IN_OWN_MODULES = ("arena", "games", "mcp", "play", "players", "sites")


class Commands(click.Group):
    """Imports the larger subcommands on demand, and shows expected errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *_COMMANDS_IN_OWN_MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS_IN_OWN_MODULES:
            command: click.Command = getattr(import_module(f"app.cli.{cmd_name}"), cmd_name)
            return command
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, Refusal) as error:
            raise click.ClickException(getattr(error, "cause", None) or str(error)) from None


def _address_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option("--host", default="127.0.0.1", help="Use 0.0.0.0 to let others connect.")
    port = click.option("--port", default=8000, type=click.IntRange(1, 65535))
    return host(port(command))


@click.group(cls=Commands, context_settings={"show_default": True})
@click.version_option(package_name="palace-service")
def main() -> None:
    """A game service for the card game Palace. Settings are PALACE_* variables."""


@main.command()
@_address_options
@data_dir_option
def serve(host: str, port: int, data_dir: Path) -> None:
    """Run everything: the API, workers and, if need be, Redis."""
    from app.cli import serving

    serving.serve(settings_and_logs(), host, port, data_dir)


@main.command()
@_address_options
@click.option("--workers", default=2, type=click.IntRange(1, 256), help="gunicorn processes.")
def api(host: str, port: int, workers: int) -> None:
    """Run only the API, on PALACE_REDIS_URL."""
    from app.cli import checks, serving

    checks.require_free_port(host, port)
    checks.require_redis(settings_and_logs())
    os.execv(sys.executable, serving.api_command(host, port, workers))


@main.command()
def worker() -> None:
    """Run only one worker, on PALACE_REDIS_URL."""
    from app.cli import checks

    settings = settings_and_logs()
    checks.require_redis(settings)

    from app.workers.worker import run

    run(settings)


@main.command()
@click.option("--no-redis", is_flag=True, help="Only compile; Redis runs elsewhere.")
def prepare(no_redis: bool) -> None:
    """Get a Redis server if there is none, and compile the hard computer."""
    from app.bots.levels import warm_up
    from app.cli.redis_install import redis_program

    if not no_redis and not read_settings().redis_url:
        click.echo(f"Redis: {redis_program(system_wide=True)}")
    warm_up()


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path) -> None:
    """Write all games and players to FILE, while the server runs."""
    from app.cli.backups import back_up
    from app.cli.private_redis import with_redis_of

    back_up(with_redis_of(settings_and_logs(), data_dir), file)
    click.echo(f"Backed up to {file}. It holds every hidden card, so guard it.")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--data-dir",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to restore into, for `palace serve`.",
)
@click.option("--replace", is_flag=True, help="Set aside the data that the folder holds.")
@click.option("--db", type=click.IntRange(0, 255), help="The backup's database, if it has several.")
def restore(file: Path, data_dir: Path, replace: bool, db: int | None) -> None:
    """Make a data folder from a backup."""
    from app.cli import backups

    if replaced := backups.restore(file, data_dir, replace=replace, db=db):
        click.echo(f"The old data is in {replaced}. Delete it when you no longer need it.")
    unset = " without PALACE_REDIS_URL" if read_settings().redis_url else ""
    click.echo(f"Restored. Start it{unset}: palace serve --data-dir {shlex.quote(str(data_dir))}")


@main.command()
def failover() -> None:
    """Have Sentinel promote a replica, without losing a write."""
    from app.cli.failover import fail_over

    host, port = fail_over(settings_and_logs())
    click.echo(f"The primary is now {host}:{port}.")


@main.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from app.api.factory import openapi_text

    sys.stdout.buffer.write(openapi_text().encode())
