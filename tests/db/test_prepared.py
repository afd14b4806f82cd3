"""Prepared statements on PostgreSQL."""

import psycopg
import pytest

from whist_api.db.postgresql.connection import Connection


def test_a_connection_works_on_after_a_prepare_that_failed_too_late(postgres, monkeypatch):
    """PostgreSQL keeps the statement even if it then answers with an error."""
    result = Connection._result

    def cancelled(connection):
        result(connection)
        raise psycopg.errors.QueryCanceled

    with Connection.connect(postgres.new_database(), autocommit=True) as connection:
        connection.set_up(is_pooled=False)
        with monkeypatch.context() as patch:
            patch.setattr(Connection, "_result", cancelled)
            with pytest.raises(psycopg.errors.QueryCanceled):
                connection.run_prepared("SELECT 1", [])
        assert connection.run_prepared("SELECT 1", []) == [(1,)]
