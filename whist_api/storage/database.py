"""What the queries need of a database: reads, all-or-nothing writes, and notices."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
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

PATIENCE_SECONDS = 5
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


class LostRace(Exception):
    """Another write came first, and this one changed nothing."""


class Write(NamedTuple):
    """A statement that was built once, and its values, each named `<table>_<something>`."""

    statement: Statement
    values: Mapping[str, Any]


def writing(statement: Statement, **values: object) -> Write:
    """The write of `statement`, with its table's name put before that of each value."""
    table = statement.table.description
    return Write(statement, {f"{table}_{name}": value for name, value in values.items()})


def inserting(table: Table, **row: object) -> Write:
    return writing(_insert_into(table), **row)


@cache
def _insert_into(table: Table) -> Insert:
    columns = [column for column in table.columns if column is not table.autoincrement_column]
    values: dict[Any, Any] = {at: bindparam(f"{table.name}_{at.name}") for at in columns}
    return insert(table).inline().values(values)


class Database(ABC):
    def __init__(self, url: URL, connections: int, **driver_options: object) -> None:
        self.engine = create_engine(
            url,
            connect_args=driver_options,
            isolation_level="AUTOCOMMIT",
            pool_size=connections,
            max_overflow=0,
            pool_timeout=PATIENCE_SECONDS,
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

    def read_often(self, query: Executable, **values: object) -> Sequence[Sequence[Any]]:
        """Like `read`, for a query that was built once and has only text and integer values."""
        return self.read(query, **values)

    def ping(self) -> None:
        self.read_often(_PING)

    def close(self) -> None:
        self.engine.dispose()

    def write(self, *writes: Write) -> None:
        """Make all the writes or none. The first takes its locks first."""
        with self.transaction() as connection:
            for statement, values in writes:
                connection.execute(statement, values).close()

    def change(self, statement: Statement) -> Rows:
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
        except exc.IntegrityError as error:
            raise LostRace from error
        except _OUTAGES as error:
            raise Unavailable.because_of(error) from error

    @abstractmethod
    def _begin(self) -> AbstractContextManager[Connection]:
        """A connection on which a transaction has begun."""

    @abstractmethod
    def migration(self) -> AbstractContextManager[Connection]:
        """A transaction for which every other migration waits."""

    @abstractmethod
    def announcing(self, write: Write, notice: Notice) -> list[Write]:
        """The writes that make `write`, and send `notice` to every process when it commits."""

    @abstractmethod
    def listen(self) -> Iterator[Notice | None]:
        """Yield None once listening has begun, then every notice, until the database fails."""

    @abstractmethod
    def forget_old_notices(self) -> None: ...
