"""Define `whist-api status` and `backup`."""

import shlex
from pathlib import Path

import click

from whist_api.app import load_features
from whist_api.core.commands import command_context, load_config, unchanged_database
from whist_api.core.terminal import json_option, show
from whist_api.db.backup import back_up
from whist_api.db.database import Unavailable
from whist_api.db.migrate import read_schema


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Count what the database holds. It reads every match."""
    with command_context(load_features()) as context:
        parts = {name: read(context) for name, read in context.registry.status_parts.items()}
        show({"schema": read_schema(context.database), **parts}, as_json)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Copy a SQLite database to a new FILE, while servers run."""
    if load_config().uses_postgresql:
        dump = f'pg_dump --format=custom --file={shlex.quote(str(file))} "$WHIST_DATABASE_URL"'
        raise click.ClickException(f"PostgreSQL has its own tool. Run: {dump}")
    with unchanged_database() as database:
        try:
            back_up(database, file)
        except Unavailable as error:  # as when the disk is full
            raise click.ClickException(f"Cannot write {file}: {error}.") from None
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    show({"file": str(file), "bytes": file.stat().st_size}, as_json)
