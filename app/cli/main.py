"""The `palace` command. Each subcommand imports only what it needs, so that it starts quickly."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from app import logs
from app.errors import SetupError
from app.settings import read_settings

_ELSEWHERE = ("arena", "play")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *_ELSEWHERE]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _ELSEWHERE:
            command: click.Command = getattr(import_module(f"app.cli.{cmd_name}"), cmd_name)
            return command
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(str(error)) from None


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
@click.option(
    "--data-dir",
    default=".palace",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the private Redis keeps the games. Unused if PALACE_REDIS_URL is set.",
)
def serve(host: str, port: int, data_dir: Path) -> None:
    """Run everything: the API, workers and, if need be, Redis."""
    from app.cli import serving

    serving.serve(read_settings(), host, port, data_dir)


@main.command()
@_address_options
@click.option("--workers", default=2, type=click.IntRange(1, 256), help="gunicorn processes.")
def api(host: str, port: int, workers: int) -> None:
    """Run only the API, on PALACE_REDIS_URL."""
    from app.cli import checks, serving

    checks.require_free_port(host, port)
    checks.require_redis(read_settings())
    os.execv(sys.executable, serving.api_command(host, port, workers))


@main.command()
def worker() -> None:
    """Run only one worker, on PALACE_REDIS_URL."""
    from app.cli import checks

    settings = read_settings()
    checks.require_redis(settings)

    from app.workers.worker import run

    logs.set_up(settings.log_level)
    run(settings)


@main.command()
@click.option("--no-redis", is_flag=True, help="Only compile; Redis runs elsewhere.")
def prepare(no_redis: bool) -> None:
    """Get a Redis server if there is none, and compile the hard computer."""
    from app.bots.levels import warm_up
    from app.cli.redis_install import redis_program

    if not no_redis and not read_settings().redis_url:
        click.echo(f"Redis: {redis_program()}")
    warm_up()


@main.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from app.api.factory import openapi_text

    sys.stdout.buffer.write(openapi_text().encode())
