"""Connections, reads, and all-or-nothing writes."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Insert,
    Row,
    Table,
    UpdateBase,
    bindparam,
    create_engine,
    event,
    exc,
    insert,
    text,
)

PATIENCE_SECONDS = 5
_PING = text("SELECT 1 FROM matches LIMIT 1")
_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been made."""


class LostRace(Exception):
    """Another write came first, and this one changed nothing."""


class Write(NamedTuple):
    """A statement that was built once, and its values, each named `<table>_<something>`."""

    statement: UpdateBase
    values: Mapping[str, Any]


def inserting(table: Table, **row: object) -> Write:
    return Write(_insert_into(table), {f"{table.name}_{name}": row[name] for name in row})


@cache
def _insert_into(table: Table) -> Insert:
    columns = [column for column in table.columns if column is not table.autoincrement_column]
    values: dict[Any, Any] = {
        column: bindparam(f"{table.name}_{column.name}") for column in columns
    }
    return insert(table).inline().values(values)


class Database:
    def __init__(self, url: URL, connections: int = 1) -> None:
        self.is_postgresql = url.get_backend_name() == "postgresql"
        self.engine = _engine(url, connections)
        # SQLite has one writer. Greenlets queue here, where waiting holds up nobody else.
        self._writing = nullcontext() if self.is_postgresql else threading.Lock()

    def read(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        try:
            with self.connect() as connection:
                return connection.execute(query, values).all()
        except Unavailable as outage:
            if not getattr(outage.__cause__, "connection_invalidated", False):
                raise
        # The connection was left over from before a restart, and the pool has now dropped them all.
        with self.connect() as connection:
            return connection.execute(query, values).all()

    def ping(self) -> None:
        self.read(_PING)

    def write(self, *writes: Write) -> None:
        """Make all the writes or none. The first takes its locks first."""
        merged = self.is_postgresql and _merge(tuple([write.statement for write in writes]))
        if merged is False:
            with self.transaction() as connection:
                for statement, values in writes:
                    connection.execute(statement, values).close()
            return
        values = {name: value for write in writes for name, value in write.values.items()}
        with self.connect() as connection:
            connection.execute(merged, values).close()

    def change(self, statement: UpdateBase) -> Sequence[Row[*tuple[Any, ...]]]:
        """Run one occasional statement, and give the rows that it returns, if any."""
        with self.transaction() as connection:
            result = connection.execute(statement)
            return result.all() if result.returns_rows else []

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._writing, self.connect() as connection:
            if self.is_postgresql:
                connection.exec_driver_sql("BEGIN")
            else:
                when_free(connection, "BEGIN IMMEDIATE")
            try:
                yield connection
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.IntegrityError as error:
            raise LostRace from error
        except _OUTAGES as error:
            raise Unavailable(str(getattr(error, "orig", error)).partition("\n")[0]) from error


def when_free(connection: Connection, sql: str) -> None:
    """Run `sql` once no other process locks SQLite, whose own wait would stall every greenlet."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.exec_driver_sql(sql).close()
            return
        except exc.OperationalError as error:
            busy = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not busy or time.monotonic() > give_up_at:
                raise
        time.sleep(0.002)


@cache
def _merge(statements: tuple[UpdateBase, ...]) -> Any:
    """The statements as one, which PostgreSQL commits in a single round trip.

    False if two touch one table, since the parts of a statement cannot see each other's work.
    """
    if len({statement.table for statement in statements}) < len(statements):
        return False
    first, *rest = statements
    return first.add_cte(*(statement.cte() for statement in rest))


def _engine(url: URL, connections: int) -> Engine:
    on_sqlite = url.get_backend_name() == "sqlite"
    postgresql_defaults = {
        "application_name": "whist-api",
        "connect_timeout": 3,
        "keepalives_idle": 10,
        "keepalives_interval": 2,
        "tcp_user_timeout": 10_000,
    }
    driver = {name: value for name, value in postgresql_defaults.items() if name not in url.query}
    engine = create_engine(
        url,
        connect_args={"timeout": 0.05} if on_sqlite else driver,
        isolation_level="AUTOCOMMIT",
        pool_size=connections,
        max_overflow=0,
        pool_timeout=PATIENCE_SECONDS,
        pool_use_lifo=True,
        pool_reset_on_return=None,
        hide_parameters=True,
    )
    if on_sqlite:
        event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _pool_entry: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
