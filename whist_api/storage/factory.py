"""Choosing the kind of database from its URL."""

from sqlalchemy import URL

from whist_api.storage.database import Database
from whist_api.storage.sqlite import Sqlite


def open_database(url: URL, connections: int = 1) -> Database:
    if url.get_backend_name() == "sqlite":
        return Sqlite(url, connections)
    # Imported late: see `whist_api.server`.
    from whist_api.storage.postgresql import Postgresql

    return Postgresql(url, connections)
