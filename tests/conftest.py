import os
import shutil
from contextlib import ExitStack, closing
from dataclasses import replace

import httpx
import pytest
from hypothesis import settings

from tests.support.client import Api
from tests.support.postgres import Postgres, find_programs
from tests.support.server import Server
from whist_api.app import create_app, create_context
from whist_api.config import Config, read_config
from whist_api.db.migrate import migrate
from whist_api.runtime.clock import system_time
from whist_api.runtime.logs import configure_logging

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
configure_logging("error")

SLOW_FOLDERS = ("browser", "kit", "live")
# `make test` tries these on both databases. The others meet PostgreSQL in `make test-slow`.
QUICK_ON_POSTGRESQL = ("test_migrations.py", "test_writes.py", "test_playing.py", "test_retries.py")


def pytest_itemcollected(item):
    on_postgresql = "database_url" in item.fixturenames and "postgresql" in item.name
    is_quick = item.path.name in QUICK_ON_POSTGRESQL
    if item.path.parent.name in SLOW_FOLDERS or (on_postgresql and not is_quick):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = (
            "failed",
            f"Nothing may be skipped in CI: {report.longrepr}",
        )
    return report


@pytest.fixture(scope="session")
def new_postgres():
    if not find_programs():
        pytest.skip("PostgreSQL is not installed, so it is not tested.")
    return Postgres


@pytest.fixture(scope="session")
def postgres(new_postgres):
    """Shared by the tests, so none may stop it. One that must has `own_postgres`."""
    with new_postgres() as running:
        running.set(fsync="off")  # it never crashes, and each new database is hundreds of files
        yield running


@pytest.fixture
def own_postgres(new_postgres):
    with new_postgres() as running:
        yield running


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/whist.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, sqlite_url):
    """A database of each kind: that of `api_on_each_database` if the test has it, or else empty."""
    if "api_on_each_database" in request.fixturenames:
        return request.getfixturevalue(f"migrated_{request.param}_url")
    if request.param == "sqlite":
        return sqlite_url
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def migrated_sqlite_url(sqlite_url, sqlite_template):
    shutil.copy(sqlite_template, sqlite_url.removeprefix("sqlite:///"))
    return sqlite_url


@pytest.fixture
def migrated_postgresql_url(postgres, postgresql_template):
    return postgres.new_database(f"TEMPLATE {postgresql_template}")


def migrate_url(url):
    with closing(create_context(read_config({"WHIST_DATABASE_URL": url})).database) as database:
        migrate(database)


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    """A migrated file to copy, since migrating takes longer than most tests do."""
    file = tmp_path_factory.mktemp("template") / "whist.db"
    migrate_url(f"sqlite:///{file}")
    return file


@pytest.fixture(scope="session")
def postgresql_template(postgres):
    """The name of a migrated database to copy."""
    url = postgres.new_database()
    migrate_url(url)
    return url.rpartition("/")[2]


class Clock:
    """The real time, until a test moves it on."""

    def __init__(self):
        self._ahead, self._stopped_at = 0, None

    def __call__(self):
        return (self._stopped_at or system_time()) + self._ahead

    def stop(self):
        self._stopped_at = system_time()

    def skip(self, seconds):
        self._ahead += round(1000 * seconds)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_context(sqlite_url, clock):
    with ExitStack() as stack:

        def open_with(**settings):
            config = read_config({"WHIST_DATABASE_URL": sqlite_url, **settings})
            context = replace(create_context(config), now=clock)
            stack.callback(context.database.close)
            return context

        yield open_with


def client_of(app):
    api = Api(transport=httpx.WSGITransport(app))
    api.context = app.extensions["whist"]
    return api


@pytest.fixture
def start_app(open_context):
    """Starts the application in this process, with no background jobs, and gives its client."""

    def start(**settings):
        context = open_context(**settings)
        migrate(context.database)
        return client_of(create_app(context))

    return start


@pytest.fixture(scope="session")
def default_app():
    """Building the routes takes longer than most tests do, so they share them."""
    return create_app(create_context(Config()))


def on_default_app(app, context):
    app.extensions["whist"] = context
    return client_of(app)


@pytest.fixture
def api(default_app, open_context, migrated_sqlite_url):
    return on_default_app(default_app, open_context(WHIST_DATABASE_URL=migrated_sqlite_url))


@pytest.fixture
def api_on_each_database(default_app, open_context, database_url):
    return on_default_app(default_app, open_context(WHIST_DATABASE_URL=database_url))


@pytest.fixture
def start_server(tmp_path):
    """Starts real gunicorn servers, which share one SQLite file unless given a database."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(Server(tmp_path, **settings))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real gunicorn server on SQLite, shared by the tests."""
    with Server(tmp_path_factory.mktemp("server"), WHIST_RATE_LIMIT="off") as running:
        yield running
