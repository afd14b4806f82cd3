"""Help a command open the configured database, with one clear line for whatever goes wrong.

Some imports are inside the functions, so that `serve` does not carry Alembic into every worker, or
load Flask before gevent has patched the standard library.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click
from sqlalchemy.exc import DBAPIError

from whist_api.config import BadSetting, Config, read_config, without_secrets
from whist_api.db import open_database
from whist_api.db.database import Database, Unavailable, Unusable
from whist_api.db.sqlite import file_of
from whist_api.i18n import load_languages

if TYPE_CHECKING:
    from whist_api.core.context import Context, Registry

_WHAT_TO_DO = "Check WHIST_DATABASE_URL, or create one with: whist-api migrate"


def load_config() -> Config:
    try:
        config = read_config(os.environ)
        load_languages(config.languages, config.locale_dir)  # to refuse a broken catalogue now
    except BadSetting as error:
        raise click.ClickException(str(error)) from None
    return config


@contextmanager
def migrated_database() -> Iterator[Database]:
    """Open the database, and create it or bring it up to date."""
    from whist_api.db.migrate import migrate

    with _opened(load_config()) as database:
        migrate(database)
        yield database


@contextmanager
def unchanged_database() -> Iterator[Database]:
    """Open a database that a server has made, whatever its schema."""
    from whist_api.db.migrate import read_schema

    config = load_config()
    if not config.uses_postgresql and not os.path.lexists(file := file_of(config.database_url)):
        raise click.ClickException(f"There is no database at {file}. {_WHAT_TO_DO}")
    with _opened(config) as database:
        if read_schema(database) is None:
            where = without_secrets(config.database_url)
            raise click.ClickException(f"There are no whist-api tables in {where}. {_WHAT_TO_DO}")
        yield database


@contextmanager
def existing_database() -> Iterator[Database]:
    """Open a database that a server has made, and bring it up to date."""
    from whist_api.db.migrate import migrate

    with unchanged_database() as database:
        migrate(database)
        yield database


@contextmanager
def command_context(registry: "Registry") -> Iterator["Context"]:
    """Let a command call use cases. It never migrates, since that has no way back."""
    from whist_api.core.context import Context
    from whist_api.core.waiters import Waiters
    from whist_api.db.migrate import require_latest_schema

    config = load_config()
    with unchanged_database() as database:
        require_latest_schema(database)
        yield Context(config, database, Waiters(config), registry)


@contextmanager
def _opened(config: Config) -> Iterator[Database]:
    try:
        with closing(open_database(config)) as database:
            yield database
    except Unusable as error:
        raise click.ClickException(str(error)) from None
    except (Unavailable, DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        where = without_secrets(config.database_url)
        raise click.ClickException(f"Cannot use WHIST_DATABASE_URL ({where}): {cause}") from None
