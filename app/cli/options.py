"""Options and start-up steps that several commands share."""

from pathlib import Path

import click
from click.core import ParameterSource

from app import logs
from app.settings import Settings, read_settings

data_dir_option = click.option(
    "--data-dir",
    default=".palace",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of the private Redis. Unused if PALACE_REDIS_URL is set.",
)


def settings_and_logs() -> Settings:
    """Read and check the settings, and set up logging."""
    settings = read_settings()
    logs.set_up(settings.log_level)
    if settings.refused_words_file:
        from app.service.players import refused_words

        # Reading the list now reports a wrong path or an ambiguous line at once.
        file = settings.refused_words_file
        for line, advice in refused_words.read(file).doubts:
            logs.warning("refused_word_ambiguous", file=file, line=line, advice=advice)
    source = click.get_current_context().get_parameter_source("data_dir")
    if settings.redis_url and source is ParameterSource.COMMANDLINE:
        logs.warning("option_ignored", advice="--data-dir is unused: PALACE_REDIS_URL is set.")
    return settings
