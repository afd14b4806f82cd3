import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, text

from tests.support.client import refusal
from tests.support.server import run_command
from whist_api.storage.database import LostRace, inserting
from whist_api.storage.tables import events, matches, metadata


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
    newer = func.replace(matches.c.state, '"format":1', '"format":99')
    database.change(matches.update().values(state=newer))
    assert refusal(game.post("/pause")) == (503, "unavailable")


@pytest.mark.parametrize("rows", [1, 2], ids=["as one statement", "as a transaction"])
def test_a_write_is_all_or_nothing(database, rows):
    match = inserting(matches, id="a", version=1, state="", deadline=None, active_day=0)
    orphans = [inserting(events, match_id="b", after_version=at, events="") for at in range(rows)]
    with pytest.raises(LostRace):
        database.write(match, *orphans)
    assert database.read(matches.select()) == []
