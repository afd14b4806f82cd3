"""Define what queries may ask of a database: reads, transactions and notices."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import Connection, Executable, NullPool, Row, create_engine, exc, update

from whist_api.db.notices import Notice
from whist_api.db.pool import Lender, Pool
from whist_api.db.tables import probes
from whist_api.db.writes import Write, execute_writes
from whist_api.rules.types import Millis
from whist_api.runtime import metrics
from whist_api.runtime.concurrency import cooperative

_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
_ROWS_AT_A_TIME = 200


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been made."""


class Unusable(Exception):
    """The database cannot be served from, and was left unchanged. The message is one line."""


class Database(ABC):
    def __init__(self, url: str, connections: int, **engine_options: Any) -> None:
        self.engine = create_engine(
            url,
            isolation_level="AUTOCOMMIT",
            poolclass=NullPool,
            pool_reset_on_return=None,
            hide_parameters=True,
            **engine_options,
        )
        self._pool = Pool(self.engine, connections, self._is_healthy)
        self._has_failed = False  # since the last probe

    def read(self, query: Executable, **params: object) -> Sequence[Row[*tuple[Any, ...]]]:
        """Run one query outside any transaction, and return all its rows."""
        with self._connect_to_read() as connection:
            parts = connection.execute(query, params).partitions(_ROWS_AT_A_TIME)
            return [row for part in cooperative(parts) for row in part]

    def read_prepared(self, query: Executable, **params: object) -> Sequence[Sequence[Any]]:
        """Do as `read` does, for a constant query of text and integers that runs all the time.

        On PostgreSQL it is compiled and planned only once, which saves 15% of a card.
        """
        return self.read(query, **params)

    @abstractmethod
    def transaction(self, notice: Notice | None = None) -> AbstractContextManager[Connection]:
        """Open a transaction. Unless the block raises, it commits and then sends `notice`."""

    def write(self, *writes: Write, notice: Notice | None = None) -> None:
        """Commit a match's writes in one transaction.

        PostgreSQL sends them as one statement where that cannot change the result.
        """
        if writes:
            with self.transaction(notice) as tx:
                execute_writes(tx, writes)

    def check_writable(self, now: Millis, checks: Iterable[Write]) -> None:
        """Raise Unavailable if a play could not be stored. It costs one small write a second."""
        probe = update(probes).values(written_at=now)
        if self._has_failed:  # a full disk may have room for a small write, and none for a play
            probe = probe.values(filler=secrets.token_hex(50_000))
        else:
            probe = probe.values(filler="").where(~probes.c.written_at.between(now - 1000, now))
        with self.transaction() as tx:
            execute_writes(tx, checks)
            tx.execute(probe)
        self._has_failed = False

    def close(self) -> None:
        self._pool.clear()

    @contextmanager
    def connect(self, lender: Lender | None = None) -> Iterator[Connection]:
        lender = lender or self._pool
        try:
            connection, worked = lender.acquire(), False
            try:
                yield connection
                worked = True
            finally:
                lender.release(connection, worked)
        except Exception as error:
            self._raise_if_outage(error)
            raise

    def _connect_to_read(self) -> AbstractContextManager[Connection]:
        return self.connect()

    @contextmanager
    def _reporting_outages(self) -> Iterator[None]:
        """Turn an outage into Unavailable, for work that does not go through `connect`."""
        try:
            yield
        except Exception as error:
            self._raise_if_outage(error)
            raise

    def _raise_if_outage(self, error: Exception) -> None:
        if self._is_outage(error):  # any other error of the driver's is a bug
            self._record_outage(error)
            # Only the first line, as the details can quote a row.
            raise Unavailable(str(getattr(error, "orig", error)).partition("\n")[0]) from error

    def _record_outage(self, error: Exception) -> None:
        self._has_failed = True
        metrics.DATABASE_FAILURES.inc()

    def _is_outage(self, error: Exception) -> bool:
        return isinstance(error, _OUTAGES)

    def _is_healthy(self, connection: Connection) -> bool:
        return not connection.invalidated

    @abstractmethod
    def run_migration(self, upgrade: Callable[[Connection], bool]) -> None:
        """Run `upgrade`, which says if it did anything, in a transaction that others wait for."""

    @abstractmethod
    def confirm_replicated(self) -> None:
        """Raise Unavailable unless all that has been read is on any synchronous standby."""

    @abstractmethod
    def notify(self, notice: Notice) -> None:
        """Send `notice` to every process."""

    @abstractmethod
    def listen(self) -> Iterator[Notice | None]:
        """Yield None once listening has begun, then every notice, until the database fails.

        It yields nothing where no notice can arrive.
        """

    @abstractmethod
    def delete_old_notices(self) -> None: ...
