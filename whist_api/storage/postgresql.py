"""PostgreSQL, for any number of replicas. A notice travels by NOTIFY.

The statements of a play are compiled once and given straight to psycopg, in one round trip each.
"""

from collections.abc import Iterator, Mapping, Sequence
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
    SelectBase,
    bindparam,
    event,
    exc,
    func,
    select,
)

from whist_api.storage.database import Database, LostRace, Statement, Unavailable, Write
from whist_api.storage.notices import Notice

_CHANNEL = "whist"
_MIGRATION_LOCK = int.from_bytes(b"whist")
_SILENCE_SECONDS = 10
_DRIVER_DEFAULTS = {"application_name": "whist-api", "connect_timeout": 3}


class Postgresql(Database):
    def __init__(self, url: URL, connections: int) -> None:
        options = {name: value for name, value in _DRIVER_DEFAULTS.items() if name not in url.query}
        super().__init__(url, connections, **options)
        # Going to the pool is dear under gevent, so half of it may be kept out between statements.
        # Those in use count too, or under load whoever queues at the pool would starve.
        self._kept: set[PoolProxiedConnection] = set()
        self._most_kept = connections // 2
        self._at_hand: list[PoolProxiedConnection] = []
        if monkey.is_module_patched("socket"):
            event.listen(self.engine, "do_connect", _GreenConnection.for_engine)

    def read_often(self, query: Executable, **values: object) -> Sequence[Sequence[Any]]:
        with suppress(_Disconnected):
            return self._run(query, values)
        return self._run(query, values)

    def write(self, *writes: Write) -> None:
        merged = _merged(tuple([write.statement for write in writes]))
        if merged is None:
            super().write(*writes)
        else:
            self._run(merged, {name: at for write in writes for name, at in write.values.items()})

    def _run(self, statement: Executable, values: Mapping[str, object]) -> list[Any]:
        sql, constants = _compiled(statement, self.engine.dialect)
        pooled = self._borrow()
        driver: Any = pooled.driver_connection
        # A cursor that is kept for one statement has to work out its types only once.
        cursor: Any = pooled.info.get(sql) or pooled.info.setdefault(sql, driver.cursor())
        try:
            cursor.execute(sql, {**constants, **values})
            return cursor.fetchall() if isinstance(statement, SelectBase) else []
        except psycopg.IntegrityError as error:
            raise LostRace from error
        except (psycopg.OperationalError, psycopg.InternalError) as error:
            if not driver.closed:
                raise Unavailable.because_of(error) from error
            # The server has gone or restarted, so the other connections are dead too.
            dead, self._at_hand = [pooled, *self._at_hand], []
            self._kept.clear()
            for connection in dead:
                connection.invalidate()
            self.engine.dispose()
            raise _Disconnected.because_of(error) from error
        finally:
            self._kept.discard(pooled)
            if pooled.is_valid and len(self._kept) < self._most_kept:
                self._kept.add(pooled)
                self._at_hand.append(pooled)
            else:
                pooled.close()

    def _borrow(self) -> PoolProxiedConnection:
        with suppress(IndexError):
            return self._at_hand.pop()
        try:
            return self.engine.raw_connection()
        except (psycopg.OperationalError, exc.TimeoutError) as error:
            raise Unavailable.because_of(error) from error

    def close(self) -> None:
        self._kept.clear()
        while self._at_hand:
            self._at_hand.pop().close()
        super().close()

    @contextmanager
    def _begin(self) -> Iterator[Connection]:
        with self.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def migration(self) -> Iterator[Connection]:
        with self.transaction() as connection:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            yield connection

    def announcing(self, write: Write, notice: Notice) -> list[Write]:
        return [Write(_notifying(write.statement), {**write.values, "notices_notice": str(notice)})]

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

    def forget_old_notices(self) -> None:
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
def _merged(statements: tuple[Statement, ...]) -> Statement | None:
    """The statements as one, unless two touch a table: its parts cannot see each other's work."""
    if len({statement.table for statement in statements}) < len(statements):
        return None
    first, *rest = statements
    return first.add_cte(*(statement.cte() for statement in rest))


@cache
def _notifying(statement: Statement) -> Statement:
    return statement.returning(func.pg_notify(_CHANNEL, bindparam("notices_notice")))
