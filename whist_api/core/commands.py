"""Help a command open the configured database, with one clear line for whatever goes wrong."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from sqlalchemy.exc import DBAPIError

from whist_api.config import BadSetting, Config, read_config, without_secrets
from whist_api.db import open_database
from whist_api.db.database import Database, Unavailable, Unusable
from whist_api.i18n import load_languages


def load_config() -> Config:
    try:
        config = read_config(os.environ)
        load_languages(config.languages, config.locale_dir)  # to refuse a broken catalogue now
    except BadSetting as error:
        raise click.ClickException(str(error)) from None
    return config


@contextmanager
def migrated_database() -> Iterator[Database]:
    # Imported here, so that `serve` does not carry Alembic into every worker.
    from whist_api.db.migrate import migrate

    config = load_config()
    try:
        with closing(open_database(config)) as database:
            migrate(database)
            yield database
    except Unusable as error:
        raise click.ClickException(str(error)) from None
    except (Unavailable, DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        where = without_secrets(config.database_url)
        raise click.ClickException(f"Cannot use WHIST_DATABASE_URL ({where}): {cause}") from None
