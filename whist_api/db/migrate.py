"""Bring a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from whist_api.db.database import Database, Unusable


def migrate(database: Database, revision: str = "head") -> None:
    """Run the migrations. Processes that do so together take turns, and the later find no work."""
    config = _alembic_config()

    def upgrade(connection: Connection) -> bool:
        current = MigrationContext.configure(connection).get_current_revision()
        _refuse_if_newer(current)
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
        return MigrationContext.configure(connection).get_current_revision() != current

    database.run_migration(upgrade)


def read_schema(database: Database) -> str | None:
    """Return the number of the database's last migration, or None if it has had none."""
    with database.connect() as connection:
        return MigrationContext.configure(connection).get_current_revision()


def require_latest_schema(database: Database) -> None:
    current, latest = read_schema(database), max(_known_schemas())
    _refuse_if_newer(current)
    if current != latest:
        raise Unusable(
            f"The database's schema is {current}, and this release needs {latest}. "
            "Take a backup, and then run: whist-api migrate"
        )


def _refuse_if_newer(current: str | None) -> None:
    known = _known_schemas()
    if current is not None and current not in known:
        raise Unusable(
            f"The database is from a newer release of whist-api: its schema is {current}, "
            f"and this release knows up to {max(known)}. Upgrade whist-api."
        )


def _known_schemas() -> set[str]:
    scripts = ScriptDirectory.from_config(_alembic_config())
    return {script.revision for script in scripts.walk_revisions()}


def _alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", "whist_api.db:migrations")
    return config
