"""What the queries need of a database: reads, all-or-nothing writes, and notices."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    URL,
    Connection,
    Delete,
    Executable,
    Insert,
    Row,
    Table,
    Update,
    bindparam,
    create_engine,
    exc,
    insert,
    select,
)

from whist_api.storage.notices import Notice
from whist_api.storage.tables import matches

TIMEOUT_SECONDS = 5
_PING = select(matches.c.id).limit(1)
_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)

Statement = Insert | Update | Delete
Rows = Sequence[Row[*tuple[Any, ...]]]


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been made."""

    @classmethod
    def because_of(cls, error: Exception) -> "Unavailable":
        # Only the first line, as the details can quote a row.
        return cls(str(getattr(error, "orig", error)).partition("\n")[0])


class WriteConflict(Exception):
    """A guarded write found that another had come first, so nothing was changed."""


class CannotMigrate(Exception):
    """The database is as it was. The message is one line that says why."""


class Write(NamedTuple):
    """A statement that was built once, and its values, each named `<table>_<something>`."""

    statement: Statement
    values: Mapping[str, Any]
    guarded: bool = False  # if it touches no row, that is a WriteConflict


def bind(statement: Statement, **values: object) -> Write:
    """The write of `statement`, with its table's name put before that of each value."""
    table = statement.table.description
    return Write(statement, {f"{table}_{name}": value for name, value in values.items()})


def insert_row(table: Table, **row: object) -> Write:
    return bind(_insert_into(table), **row)


@cache
def _insert_into(table: Table, dialect_insert: Callable[[Table], Any] = insert) -> Any:
    columns = [column for column in table.columns if column is not table.autoincrement_column]
    values: dict[Any, Any] = {at: bindparam(f"{table.name}_{at.name}") for at in columns}
    return dialect_insert(table).inline().values(values)


@cache
def _insert_if_absent(table: Table, dialect_insert: Callable[[Table], Any]) -> Any:
    statement = _insert_into(table, dialect_insert).on_conflict_do_nothing()
    return statement.execution_options(preserve_rowcount=True)


def _make(connection: Connection, write: Write) -> None:
    with connection.execute(write.statement, write.values) as result:
        if write.guarded and result.rowcount == 0:
            raise WriteConflict


class Database(ABC):
    dialect_insert: Callable[[Table], Any]

    def __init__(self, url: URL, connections: int, **driver_options: object) -> None:
        self.engine = create_engine(
            url,
            connect_args=driver_options,
            isolation_level="AUTOCOMMIT",
            pool_size=connections,
            max_overflow=0,
            pool_timeout=TIMEOUT_SECONDS,
            pool_use_lifo=True,
            pool_reset_on_return=None,
            hide_parameters=True,
        )

    def read(self, query: Executable, **values: object) -> Rows:
        try:
            with self.connect() as connection:
                return connection.execute(query, values).all()
        except Unavailable as outage:
            if not getattr(outage.__cause__, "connection_invalidated", False):
                raise
        # The connection was left over from before a restart, and the pool has now dropped them all.
        with self.connect() as connection:
            return connection.execute(query, values).all()

    def read_prepared(self, query: Executable, **values: object) -> Sequence[Sequence[Any]]:
        """Like `read`, for a query that was built once and has only text and integer values."""
        return self.read(query, **values)

    def ping(self) -> None:
        self.read_prepared(_PING)

    def close(self) -> None:
        self.engine.dispose()

    def insert_or_conflict(self, table: Table, **row: object) -> Write:
        """A guarded insert, for a row that another request may have made first."""
        return bind(_insert_if_absent(table, self.dialect_insert), **row)._replace(guarded=True)

    def write(self, *writes: Write) -> None:
        """Make all the writes or none. A guarded one must come before any that relies on it."""
        if not writes:
            return
        with self.transaction() as connection:
            for write in writes:
                _make(connection, write)

    def write_batch(self, *writes: Write) -> None:
        """Like `write`, for many rows, or for writes that must see what a guard waited for.

        The guarded writes go first. Then each other statement runs once with all its values, in
        the order in which the statements first appear.
        """
        batches: dict[Statement, list[Mapping[str, Any]]] = {}
        with self.transaction() as connection:
            for write in writes:
                if write.guarded:
                    _make(connection, write)
                else:
                    batches.setdefault(write.statement, []).append(write.values)
            for statement, values in batches.items():
                connection.execute(statement, values).close()

    def execute(self, statement: Statement) -> Rows:
        """Run one occasional statement, and give the rows that it returns, if any."""
        with self.transaction() as connection:
            result = connection.execute(statement)
            return result.all() if result.returns_rows else []

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._begin() as connection:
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
        except _OUTAGES as error:
            # SQLite reports faulty SQL in the same class as a locked file or a full disk.
            if getattr(getattr(error, "orig", None), "sqlite_errorname", "") == "SQLITE_ERROR":
                raise
            raise Unavailable.because_of(error) from error

    @abstractmethod
    def _begin(self) -> AbstractContextManager[Connection]:
        """A connection on which a transaction has begun."""

    @abstractmethod
    def run_migration(self, upgrade: Callable[[Connection], bool]) -> None:
        """Run `upgrade`, which says if it did anything, in a transaction that others wait for."""

    @abstractmethod
    def with_notice(self, write: Write, notice: Notice) -> list[Write]:
        """The writes that make `write`, and send `notice` to every process when it commits."""

    @abstractmethod
    def notify(self, notice: Notice) -> None:
        """Send `notice` to every process now."""

    @abstractmethod
    def listen(self) -> Iterator[Notice | None]:
        """Yield None once listening has begun, then every notice, until the database fails."""

    @abstractmethod
    def delete_old_notices(self) -> None: ...
