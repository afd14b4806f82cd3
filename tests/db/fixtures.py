"""The dumps of each stored format, and how to put one back."""

from pathlib import Path

import pytest
from sqlalchemy import MetaData

from whist_api.config import read_config
from whist_api.db import open_database
from whist_api.db.migrate import migrate

RELEASED = Path(__file__).parent / "released"
each_fixture = pytest.mark.parametrize(
    "file", sorted(RELEASED.glob("*.json")), ids=lambda file: file.stem
)


def connect(database_url):
    return open_database(read_config({"WHIST_DATABASE_URL": database_url}))


def restore(fixture, database_url):
    """Rebuild the database as that release left it."""
    database = connect(database_url)
    migrate(database, fixture["schema"])

    def insert_rows(connection):
        schema = MetaData()
        schema.reflect(connection)
        for table, row in fixture["rows"]:
            connection.execute(schema.tables[table].insert(), row)
        return True

    database.run_migration(insert_rows)  # any other transaction needs this release's schema
    database.close()
