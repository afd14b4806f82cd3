"""Implement `Database` on PostgreSQL, where a card's read and its write are a round trip each."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, cast

import psycopg
from sqlalchemy import Connection, Executable, func, select

from whist_api.db.database import Database, Unavailable, Unusable
from whist_api.db.notices import Notice
from whist_api.db.postgresql import notify
from whist_api.db.postgresql.connection import Connection as Driver
from whist_api.db.postgresql.connection import connect, parse_url
from whist_api.db.postgresql.merge import compile_statement, merge
from whist_api.db.writes import Write, WriteConflict
from whist_api.runtime.logs import log

_MIGRATION_LOCK = int.from_bytes(b"whist")
_MIGRATION_TRIES = 200  # about four minutes' worth
_NO_LIMITS = (
    "SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0; "
    "SET LOCAL idle_in_transaction_session_timeout = '1min'"
)
_READ_ONLY = psycopg.errors.ReadOnlySqlTransaction.sqlstate
_DRIVER_OUTAGES = (psycopg.OperationalError, psycopg.InternalError)


class Postgresql(Database):
    def __init__(self, url: str, connections: int, listen_url: str | None = None) -> None:
        parameters = parse_url(url, "WHIST_DATABASE_URL")
        self._to_listen = parse_url(listen_url or url, "WHIST_DATABASE_LISTEN_URL")
        super().__init__("postgresql+psycopg://", connections, creator=partial(connect, parameters))
        self._notifier = notify.Notifier(self._run)

    def read_prepared(self, query: Executable, **params: object) -> Sequence[Sequence[Any]]:
        compiled = compile_statement(query)
        return self._run(compiled.sql, compiled.arguments(params))

    def _run(self, sql: str, arguments: Sequence[object]) -> list[tuple[Any, ...]]:
        with self.connect() as connection:
            driver = _driver(connection)
            with _limited(driver):
                return driver.run_prepared(sql, arguments)

    def write(self, *writes: Write, notice: Notice | None = None) -> None:
        merged = merge(writes)
        if merged is None:
            super().write(*writes, notice=notice)
            return
        try:
            self._run(*merged)
        except psycopg.errors.DivisionByZero:
            raise WriteConflict from None
        if notice:
            self.notify(notice)

    @contextmanager
    def transaction(self, notice: Notice | None = None) -> Iterator[Connection]:
        with self.connect() as connection, _transaction(_driver(connection)):
            yield connection
        if notice:
            self.notify(notice)

    @contextmanager
    def _connect_to_read(self) -> Iterator[Connection]:
        with self.connect() as connection, _limited(_driver(connection)):
            yield connection

    def _record_outage(self, error: Exception) -> None:
        super()._record_outage(error)
        cause = getattr(error, "orig", error)
        if isinstance(cause, psycopg.Error) and cause.sqlstate in (None, _READ_ONLY):
            # The server has gone, or is no longer the primary, so the others are no better.
            self._pool.clear()

    def _is_outage(self, error: Exception) -> bool:
        return super()._is_outage(error) or isinstance(error, _DRIVER_OUTAGES)

    def _is_healthy(self, connection: Connection) -> bool:
        return super()._is_healthy(connection) and _driver(connection).is_healthy

    def close(self) -> None:
        self._notifier.close()
        super().close()

    def run_migration(self, upgrade: Callable[[Connection], bool]) -> None:
        [(encoding,)] = self.read(select(func.current_setting("server_encoding")))
        if encoding != "UTF8":
            raise Unusable(f"The database's encoding is {encoding}. whist-api needs UTF8.")
        for _ in range(_MIGRATION_TRIES):
            try:
                with self.transaction() as connection:
                    connection.exec_driver_sql(_NO_LIMITS)
                    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                    # Every request queues behind a migration that is waiting for a table.
                    connection.exec_driver_sql("SET LOCAL lock_timeout = '200ms'")
                    upgrade(connection)
                return
            except Unavailable as outage:
                cause = getattr(outage.__cause__, "orig", None)
                if not isinstance(cause, psycopg.errors.LockNotAvailable):
                    raise
            time.sleep(1)
        raise Unusable("A table stayed locked, perhaps by a backup. Migrate once it is free.")

    def notify(self, notice: Notice) -> None:
        self._notifier.send(notice)

    def listen(self) -> Iterator[Notice | None]:
        with self._reporting_outages(), closing(connect(self._to_listen)) as connection:
            if connection.is_pooled:
                log.warning("listening through a pooler")
            yield from notify.listen(connection)

    def delete_old_notices(self) -> None:
        """Do nothing, since PostgreSQL keeps none."""


def _driver(connection: Connection) -> Driver:
    return cast(Driver, connection.connection.dbapi_connection)


def _limited(driver: Driver) -> AbstractContextManager[None]:
    """Apply the time limits. Behind a pooler, only a transaction can carry them."""
    return _transaction(driver) if driver.is_pooled else nullcontext()


@contextmanager
def _transaction(driver: Driver) -> Iterator[None]:
    driver.begin()
    try:
        yield
        driver.commit()
    except BaseException:
        with suppress(psycopg.Error):  # the pool then finds the connection unhealthy
            driver.rollback()
        raise
