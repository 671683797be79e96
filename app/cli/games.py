"""`palace games`."""

import click

from app.cli.admin import id_argument, on_the_store
from app.service import views
from app.service.games import commits, voiding
from app.service.views import Json
from app.store import Store


@click.group()
def games() -> None:
    """Moderate a game of any world, by its id."""


@games.command()
@id_argument("game_id")
@on_the_store
def void(store: Store, game_id: str) -> Json:
    """Make a game count for nothing, and take back what its players got for it."""
    game = voiding.void(store, commits.load(store, game_id))
    return views.preview(game.table, game.names) | {"site": game.table.terms.site}
