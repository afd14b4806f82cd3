from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
from sqlalchemy import func, literal, select

from tests.support.server import eventually
from whist_api.config import read_config
from whist_api.storage.factory import open_database


def test_the_connections_kept_for_plays_leave_half_the_pool_to_others(postgres):
    url, one = postgres.new_database(), select(literal(1))
    database = open_database(read_config({"WHIST_DATABASE_URL": url}).database_url, connections=2)
    with closing(database), ThreadPoolExecutor() as threads, psycopg.connect(url) as blocker:
        database.read_prepared(one)
        blocker.execute("SELECT pg_advisory_xact_lock(7)")
        threads.submit(database.read_prepared, select(func.pg_advisory_xact_lock(7)))
        eventually(lambda: blocker.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall())

        database.read_prepared(one)
        assert database.read(one) == [(1,)]
