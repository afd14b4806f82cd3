"""This package gives SQLite and PostgreSQL one interface. Each feature has its own queries."""

from whist_api.config import Config
from whist_api.db.database import Database
from whist_api.db.sqlite import Sqlite


def open_database(config: Config) -> Database:
    url, connections = config.database_url, config.database_connections
    if not config.uses_postgresql:
        return Sqlite(url, connections)
    from whist_api.db.postgresql.database import Postgresql  # late: see `whist_api.server`

    return Postgresql(url, connections, config.database_listen_url, config.database_pooler)
