import json
from contextlib import ExitStack, closing
from functools import partial

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Column, Text, func, inspect, text

from tests.db.fixtures import connect, each_fixture, restore
from tests.live.replica import PATIENCE, at_once, in_background
from tests.support.client import refusal
from tests.support.server import eventually, run_command
from whist_api.db import migrations
from whist_api.db.database import Unusable
from whist_api.db.formats import FORMAT
from whist_api.db.migrate import migrate
from whist_api.db.tables import metadata
from whist_api.features.matches.tables import matches


@pytest.fixture
def database(api_on_each_database):
    return api_on_each_database.context.database


def test_the_migrations_build_the_schema_that_the_code_uses(database):
    with database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_migrate_prepares_a_database_without_serving_and_refuses_a_newer_one(
    database, database_url
):
    assert run_command("migrate", WHIST_DATABASE_URL=database_url).returncode == 0
    with database.transaction() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    done = run_command("migrate", WHIST_DATABASE_URL=database_url)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: The database is from a newer release of whist-api")


def test_a_match_in_a_newer_format_is_left_for_a_newer_replica(api_on_each_database, database):
    game = api_on_each_database.create()
    newer = func.replace(matches.c.state, f'"format":{FORMAT}', '"format":99')
    with database.transaction() as tx:
        tx.execute(matches.update().values(state=newer))
    assert refusal(game.post("/pause")) == (503, "unavailable")


def row_counts(database):
    with database.connect() as connection:
        names = inspect(connection).get_table_names()
        return {name: connection.scalar(text(f"SELECT count(*) FROM {name}")) for name in names}


def revisions_after(schema):
    scripts = ScriptDirectory(migrations.__path__[0]).walk_revisions()
    return sorted(script.revision for script in scripts if script.revision > schema)


def rebuild_parents(connection):
    """The usual Alembic migration, which on SQLite copies each table and drops the old one."""
    for name in ("players", "matches"):
        with Operations(MigrationContext.configure(connection)).batch_alter_table(name) as table:
            table.add_column(Column("extra", Text))
            table.create_check_constraint(f"{name}_extra", "extra IS NULL")
    return True


@each_fixture
def test_no_migration_loses_a_row(file, database_url):
    fixture = json.loads(file.read_text())
    restore(fixture, database_url)
    with closing(connect(database_url)) as database:
        counts = row_counts(database)
        assert min(counts[name] for name in ("events", "records", "listings", "scored_hands")) > 0
        steps = [partial(migrate, database, at) for at in revisions_after(fixture["schema"])]
        for step in [*steps, partial(database.run_migration, rebuild_parents)]:
            step()
            after = row_counts(database)
            assert [name for name in counts if after[name] < counts[name]] == []
            counts = after

        with database.transaction() as tx:
            tx.execute(matches.delete())
        assert row_counts(database)["events"] == 0


def test_a_migration_that_would_orphan_rows_is_undone(api):
    game, database = api.create(), api.context.database
    with pytest.raises(Unusable, match="a row of events"):
        database.run_migration(lambda connection: connection.execute(matches.delete()))
    assert game.table()["phase"] == "playing"


def test_requests_are_served_while_a_migration_waits_for_a_backup(postgres, start_app):
    url = postgres.new_database()
    game = start_app(WHIST_DATABASE_URL=url).create()
    with closing(connect(url)) as database, psycopg.connect(url) as backup:
        backup.execute("LOCK matches IN ACCESS SHARE MODE")  # as pg_dump does
        migration = in_background(partial(database.run_migration, rebuild_parents))
        eventually(lambda: backup.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall())
        in_background(game.step).result(PATIENCE)
        assert not migration.done()
        backup.rollback()
        migration.result(PATIENCE)
        assert backup.execute("SELECT extra FROM matches").fetchall() == [(None,)]


def test_replicas_start_together_whatever_the_default_isolation(postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as admin:
        name = admin.info.dbname
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_isolation = serializable")
    with ExitStack() as stack:
        replicas = [stack.enter_context(closing(connect(url))) for _ in range(3)]
        # Alembic keeps its state in globals, but the lock that is under test keeps threads apart.
        at_once(partial(migrate, database) for database in replicas)
        assert replicas[0].read(text("SHOW transaction_isolation")) == [("read committed",)]
