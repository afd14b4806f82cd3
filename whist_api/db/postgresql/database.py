"""Implement `Database` on PostgreSQL, where a card's read and its write are a round trip each."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

import psycopg
from sqlalchemy import Connection, Executable, delete, func, insert, select, text

from whist_api.db.database import Database, Unavailable, Unusable
from whist_api.db.notices import Notice
from whist_api.db.pool import Lender
from whist_api.db.postgresql import notify
from whist_api.db.postgresql.connection import SILENCE_SECONDS, connect, driver_of, parse_url
from whist_api.db.postgresql.connection import Connection as Driver
from whist_api.db.postgresql.merge import compile_statement, merge
from whist_api.db.postgresql.writers import Writers
from whist_api.db.tables import probes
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
_LISTEN_ADVICE = "It passes no notices on. Set WHIST_DATABASE_LISTEN_URL to a direct URL."
_STUCK_COMMITS = text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'SyncRep' "
    f"AND query_start < now() - interval '{SILENCE_SECONDS / 2} seconds'"
)


class Postgresql(Database):
    def __init__(
        self, url: str, connections: int, listen_url: str | None, is_pooled: bool | None
    ) -> None:
        creator = partial(_connect_for_pool, parse_url(url, "WHIST_DATABASE_URL"), is_pooled)
        to_listen = parse_url(listen_url or url, "WHIST_DATABASE_LISTEN_URL")
        self._connect_to_listen = partial(connect, to_listen, None if listen_url else is_pooled)
        self._can_listen = True
        connections = max(connections, 2)  # one is kept from writes, so that reads always go on
        super().__init__("postgresql+psycopg://", connections, creator=creator)
        self._writers = Writers(self._pool, connections - 1, self._awaits_standby)
        self._may_have_restarted = True  # since replication was last confirmed
        self._notifier = notify.Notifier(partial(self._run, self._writers))

    def read_prepared(self, query: Executable, **params: object) -> Sequence[Sequence[Any]]:
        compiled = compile_statement(query)
        return self._run(self._pool, compiled.sql, compiled.arguments(params))

    def _run(self, lender: Lender, sql: str, arguments: Sequence[object]) -> list[tuple[Any, ...]]:
        with self.connect(lender) as connection:
            driver = driver_of(connection)
            if not driver.is_pooled:
                return driver.run_prepared(sql, arguments)
            with _transaction(driver):
                return driver.run_prepared(sql, arguments)

    def write(self, *writes: Write, notice: Notice | None = None) -> None:
        merged = merge(writes)
        if merged is None:
            if writes:
                super().write(*writes, notice=notice)
            else:  # the change is already there, perhaps from an earlier try of this request
                self.confirm_replicated()
            return
        try:
            self._run(self._writers, *merged)
        except psycopg.errors.DivisionByZero:
            raise WriteConflict from None
        if notice:
            self.notify(notice)

    @contextmanager
    def transaction(self, notice: Notice | None = None) -> Iterator[Connection]:
        if self._may_have_restarted:  # a transaction with nothing left to do waits for no standby
            self.confirm_replicated()
        with self.connect(self._writers) as connection, _transaction(driver_of(connection)):
            yield connection
        if notice:
            self.notify(notice)

    def confirm_replicated(self) -> None:
        # A restart, or a cancelled wait, reveals commits that no standby has. A later commit waits
        # for them too, but only if it wrote something. A row of its own waits for no lock.
        own_id = -func.pg_backend_pid()
        with self.connect(self._writers) as tx, _transaction(driver_of(tx)):
            tx.execute(insert(probes).values(id=own_id, written_at=0, filler=""))
            tx.execute(delete(probes).where(probes.c.id == own_id))
        self._may_have_restarted = False

    def _awaits_standby(self) -> bool:
        return bool(self.read(_STUCK_COMMITS))

    @contextmanager
    def _connect_to_read(self) -> Iterator[Connection]:
        with self.connect() as connection, _limited(driver_of(connection)):
            yield connection

    def _record_outage(self, error: Exception) -> None:
        super()._record_outage(error)
        self._may_have_restarted = True
        cause = getattr(error, "orig", error)
        if isinstance(cause, psycopg.Error) and cause.sqlstate in (None, _READ_ONLY):
            # The server has gone, or is no longer the primary, so the others are no better.
            self._pool.clear()

    def _is_outage(self, error: Exception) -> bool:
        return super()._is_outage(error) or isinstance(error, _DRIVER_OUTAGES)

    def _is_healthy(self, connection: Connection) -> bool:
        return super()._is_healthy(connection) and driver_of(connection).is_healthy

    def close(self) -> None:
        self._notifier.close()
        super().close()

    def run_migration(self, upgrade: Callable[[Connection], bool]) -> None:
        [(encoding,)] = self.read(select(func.current_setting("server_encoding")))
        if encoding != "UTF8":
            raise Unusable(f"The database's encoding is {encoding}. whist-api needs UTF8.")
        for _ in range(_MIGRATION_TRIES):
            try:
                with self.connect() as connection, _transaction(driver_of(connection)):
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
        if not self._can_listen:
            return
        with self._reporting_outages(), closing(self._connect_to_listen()) as connection:
            if connection.is_pooled and not notify.can_hear(connection, self.read):
                self._can_listen = False
                log.warning("listening through a pooler", advice=_LISTEN_ADVICE)
                return
            yield from notify.listen(connection)

    def delete_old_notices(self) -> None:
        """Do nothing, since PostgreSQL keeps none."""


def _connect_for_pool(parameters: dict[str, Any], is_pooled: bool | None) -> Driver:
    driver = connect(parameters, is_pooled)
    # A pooler's session may be listening for someone else, and psycopg would keep what it hears.
    driver.add_notify_handler(lambda _: None)
    return driver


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
