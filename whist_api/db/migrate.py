"""Bring a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from whist_api.db.database import Database, Unusable


def migrate(database: Database, revision: str = "head") -> None:
    """Run the migrations. Processes that do so together take turns, and the later find no work."""
    config = Config()
    config.set_main_option("script_location", "whist_api.db:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}

    def upgrade(connection: Connection) -> bool:
        current = MigrationContext.configure(connection).get_current_revision()
        if current is not None and current not in known:
            raise Unusable(
                f"The database is from a newer release of whist-api: its schema is {current}, "
                f"and this release knows up to {max(known)}. Upgrade whist-api."
            )
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
        return MigrationContext.configure(connection).get_current_revision() != current

    database.run_migration(upgrade)
