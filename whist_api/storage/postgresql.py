"""PostgreSQL, for any number of replicas. A notice travels by NOTIFY.

The statements of a play are compiled once and given straight to psycopg, in one round trip each.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import psycopg
from gevent import monkey, socket
from psycopg.waiting import Ready, Wait
from sqlalchemy import (
    URL,
    Connection,
    Dialect,
    Executable,
    PoolProxiedConnection,
    bindparam,
    event,
    exc,
    func,
    literal_column,
    select,
)
from sqlalchemy.dialects.postgresql import insert

from whist_api.storage.database import (
    CannotMigrate,
    Database,
    Statement,
    Unavailable,
    Write,
    WriteConflict,
)
from whist_api.storage.notices import Notice

_CHANNEL = "whist"
_MIGRATION_LOCK = int.from_bytes(b"whist")
_MIGRATION_TRIES = 200  # about four minutes' worth
_SILENCE_SECONDS = 10
_DRIVER_DEFAULTS = {"application_name": "whist-api", "connect_timeout": 3}


class Postgresql(Database):
    dialect_insert = staticmethod(insert)

    def __init__(self, url: URL, connections: int) -> None:
        options = {name: value for name, value in _DRIVER_DEFAULTS.items() if name not in url.query}
        super().__init__(url, connections, **options)
        # Going to the pool is dear under gevent, so half of it may be kept out between statements.
        # Those in use count too, or under load whoever queues at the pool would starve.
        self._kept: set[PoolProxiedConnection] = set()
        self._most_kept = connections // 2
        self._idle: list[PoolProxiedConnection] = []
        event.listen(self.engine, "connect", _read_committed)
        if monkey.is_module_patched("socket"):
            event.listen(self.engine, "do_connect", _GreenConnection.for_engine)

    def read_prepared(self, query: Executable, **values: object) -> Sequence[Sequence[Any]]:
        with suppress(_Disconnected):
            return self._run(query, values)
        return self._run(query, values)

    def write(self, *writes: Write) -> None:
        merged = _merged(tuple([(write.statement, write.guarded) for write in writes]))
        if merged is None:
            super().write(*writes)
            return
        try:
            self._run(merged, {name: at for write in writes for name, at in write.values.items()})
        except psycopg.errors.DivisionByZero:
            raise WriteConflict from None

    def _run(self, statement: Executable, values: Mapping[str, object]) -> list[Any]:
        sql, constants = _compiled(statement, self.engine.dialect)
        pooled = self._borrow()
        driver: Any = pooled.driver_connection
        # A cursor that is kept for one statement has to work out its types only once.
        cursor: Any = pooled.info.get(sql) or pooled.info.setdefault(sql, driver.cursor())
        try:
            rows: list[Any] = cursor.execute(sql, {**constants, **values}).fetchall()
            return rows
        except (psycopg.OperationalError, psycopg.InternalError) as error:
            if not driver.closed:
                raise Unavailable.because_of(error) from error
            # The server has gone or restarted, so the other connections are dead too.
            dead, self._idle = [pooled, *self._idle], []
            self._kept.clear()
            for connection in dead:
                connection.invalidate()
            self.engine.dispose()
            raise _Disconnected.because_of(error) from error
        finally:
            self._kept.discard(pooled)
            if pooled.is_valid and len(self._kept) < self._most_kept:
                self._kept.add(pooled)
                self._idle.append(pooled)
            else:
                pooled.close()

    def _borrow(self) -> PoolProxiedConnection:
        with suppress(IndexError):
            return self._idle.pop()
        try:
            return self.engine.raw_connection()
        except (psycopg.OperationalError, exc.TimeoutError) as error:
            raise Unavailable.because_of(error) from error

    def close(self) -> None:
        self._kept.clear()
        while self._idle:
            self._idle.pop().close()
        super().close()

    @contextmanager
    def _begin(self) -> Iterator[Connection]:
        with self.connect() as connection:
            connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED")
            yield connection

    def run_migration(self, upgrade: Callable[[Connection], bool]) -> None:
        for _ in range(_MIGRATION_TRIES):
            try:
                with self.transaction() as connection:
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
        raise CannotMigrate("A table stayed locked, perhaps by a backup. Migrate once it is free.")

    def with_notice(self, write: Write, notice: Notice) -> list[Write]:
        values = {**write.values, "notices_notice": str(notice)}
        return [Write(_notifying(write.statement), values, write.guarded)]

    def notify(self, notice: Notice) -> None:
        self.read(select(func.pg_notify(_CHANNEL, str(notice))))

    def listen(self) -> Iterator[Notice | None]:
        with self.connect() as connection:
            driver: Any = connection.connection.driver_connection
            connection.detach()  # so that the listener takes no place in the pool
            connection.exec_driver_sql(f"LISTEN {_CHANNEL}")
            yield None
            while True:
                with suppress(TimeoutError, psycopg.OperationalError):
                    yield from _notices(driver)
                # This tells a dead connection from one that is merely quiet.
                connection.exec_driver_sql("SELECT 1")

    def delete_old_notices(self) -> None:
        """PostgreSQL keeps none."""


class _Disconnected(Unavailable):
    """The connection was dead. A new one may well work."""


class _GreenConnection(psycopg.Connection[Any]):
    """Waits in gevent's own way, which costs less than its imitation of poll(), and gives up."""

    @classmethod
    def for_engine(cls, _dialect: Any, _pool_entry: Any, args: Any, options: Any) -> Any:
        return cls.connect(*args, **options)

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            wanted = next(gen)
            while True:
                if wanted == Wait.R:
                    socket.wait_read(self.pgconn.socket, _SILENCE_SECONDS)
                else:
                    socket.wait_readwrite(self.pgconn.socket, _SILENCE_SECONDS)
                wanted = gen.send(Ready(wanted))
        except StopIteration as done:
            return done.value
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer in {_SILENCE_SECONDS} seconds") from None


def _read_committed(connection: psycopg.Connection[Any], _pool_entry: object) -> None:
    """Under a stricter default, writes that merely overlap would fail."""
    connection.execute("SET default_transaction_isolation = 'read committed'")


def _notices(driver: psycopg.Connection[Any]) -> Iterator[Notice]:
    """Those that psycopg set aside during the last statement, and then all until a silence."""
    for missed in driver.notifies(timeout=0):
        yield Notice.parse(missed.payload)
    while True:
        socket.wait_read(driver.fileno(), _SILENCE_SECONDS)
        driver.pgconn.consume_input()
        while notification := driver.pgconn.notifies():
            yield Notice.parse(notification.extra.decode())


@cache
def _compiled(statement: Any, dialect: Dialect) -> tuple[str, Mapping[str, object]]:
    """The SQL, and the values that are part of the statement itself."""
    compiled = statement.compile(dialect=dialect)
    binds = compiled.bind_names.items()
    return compiled.string, {name: bind.value for bind, name in binds if not bind.required}


@cache
def _merged(writes: tuple[tuple[Statement, bool], ...]) -> Executable | None:
    """The statements as one, unless two touch a table: its parts cannot see each other's work."""
    if not writes or len({statement.table for statement, _ in writes}) < len(writes):
        return None
    one: Any = literal_column("1")
    guards = [statement.returning(one).cte() for statement, guarded in writes if guarded]
    others = [statement.cte() for statement, guarded in writes if not guarded]
    # SQL cannot raise, so a guard that touched no row divides by zero, which undoes everything.
    # The guards run first, as only their rows are asked for.
    checks = [one // select(func.count()).select_from(guard).scalar_subquery() for guard in guards]
    return select(one, *checks).add_cte(*others)


@cache
def _notifying(statement: Statement) -> Statement:
    return statement.returning(func.pg_notify(_CHANNEL, bindparam("notices_notice")))
