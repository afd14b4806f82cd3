"""PgBouncer, with no direct URL to listen on."""

from contextlib import ExitStack, closing, contextmanager

import psycopg
import pytest
from sqlalchemy import text

from tests.live.replica import LONGEST_WAIT
from tests.support.pgbouncer import log_of, pgbouncer
from tests.support.server import eventually
from whist_api.config import BadSetting, read_config
from whist_api.db import open_database
from whist_api.db.notices import MATCH, Notice
from whist_api.db.postgresql.connection import driver_of

NOTICE = Notice(MATCH, "m", 7)


def through(port, url):
    return f"postgresql://whist@127.0.0.1:{port}/{url.rpartition('/')[2]}"


@contextmanager
def opened(postgres, url, mode, **settings):
    with ExitStack() as stack:
        if mode:
            url = through(stack.enter_context(pgbouncer(postgres, mode)), url)
        config = read_config({"WHIST_DATABASE_URL": url, **settings})
        yield stack.enter_context(closing(open_database(config)))


def test_no_session_is_left_listening_and_waits_still_end(
    postgres, pair_on_postgresql, start_replicas
):
    direct = pair_on_postgresql[0]
    with pgbouncer(postgres) as port:
        [pooled] = start_replicas(through(port, direct.database_url))

        def warnings():
            return [line["event"] for line in pooled.log_lines if line["level"] != "info"]

        eventually(warnings)
        game = pooled.create()
        answer = pooled.hold(game.view, "west", wait=LONGEST_WAIT)
        game.through(direct.api).step()
        assert answer()["to_play"] == "west"

        logged = len(log_of(postgres, port).splitlines())
        with psycopg.connect(direct.database_url, autocommit=True) as sender:
            for _ in range(200):
                sender.execute("SELECT pg_notify('whist', %s)", [str(NOTICE)])
        game.step()
        assert len(log_of(postgres, port).splitlines()) < logged + 20
        assert warnings() == ["listening through a pooler"]


def test_what_a_session_hears_for_someone_else_is_not_kept(postgres, migrated_postgresql_url):
    with (
        opened(postgres, migrated_postgresql_url, "transaction") as database,
        database.connect() as connection,
    ):
        connection.exec_driver_sql("BEGIN; LISTEN whist; NOTIFY whist, 'm 1 *'; COMMIT")
        assert not driver_of(connection)._notifies_backlog


def test_a_pooler_that_keeps_sessions_is_listened_through(postgres, migrated_postgresql_url):
    with (
        opened(postgres, migrated_postgresql_url, "session") as database,
        closing(database.listen()) as notices,
    ):
        assert next(notices) is None
        database.notify(NOTICE)
        assert next(notices) == NOTICE


@pytest.mark.parametrize(
    ("mode", "setting", "prepares"),
    [
        (None, "auto", True),
        (None, "on", False),
        ("session", "auto", False),
        ("session", "off", True),
    ],
)
def test_the_setting_overrides_the_guess(
    postgres, migrated_postgresql_url, mode, setting, prepares
):
    with opened(postgres, migrated_postgresql_url, mode, WHIST_DATABASE_POOLER=setting) as database:
        assert database.read_prepared(text("SHOW lock_timeout")) == [("2s",)]
        assert bool(database.read(text("SELECT 1 FROM pg_prepared_statements"))) is prepares


def test_a_wrong_setting_is_named():
    with pytest.raises(BadSetting, match="WHIST_DATABASE_POOLER must be auto, on or off, not 'x'"):
        read_config({"WHIST_DATABASE_POOLER": "x"})
