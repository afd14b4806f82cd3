"""SQLite, for the workers of one machine. A notice is a row that they poll for."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, bindparam, delete, event, exc, func, select
from sqlalchemy.dialects.sqlite import insert

from whist_api.storage.database import TIMEOUT_SECONDS, CannotMigrate, Database, Write, insert_row
from whist_api.storage.notices import Notice
from whist_api.storage.tables import notices

_POLL_SECONDS = 0.025
_NOTICES_KEPT = 10_000
_LATEST = select(func.coalesce(func.max(notices.c.id), 0))
_SINCE = select(notices).where(notices.c.id > bindparam("seen")).order_by(notices.c.id)


class Sqlite(Database):
    dialect_insert = staticmethod(insert)

    def __init__(self, url: URL, connections: int) -> None:
        super().__init__(url, connections, timeout=0.05)
        event.listen(self.engine, "connect", _prepare)
        # There is one writer at a time. Greenlets queue here, where waiting holds up nobody else.
        self._writing = threading.Lock()

    @contextmanager
    def _begin(self) -> Iterator[Connection]:
        with self._writing, self.connect() as connection:
            _when_free(connection, "BEGIN IMMEDIATE")
            yield connection

    def run_migration(self, upgrade: Callable[[Connection], bool]) -> None:
        with self.connect() as connection:
            connection.detach()  # it is closed afterwards, and whatever is uncommitted is undone
            _when_free(connection, "PRAGMA journal_mode = WAL")
            # SQLite alters a table by dropping it for a copy, and the drop would cascade to every
            # row that refers to it. Inside a transaction, this pragma would do nothing.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            _when_free(connection, "BEGIN IMMEDIATE")
            if not upgrade(connection):
                return
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise CannotMigrate(
                    f"The migration was undone: a row of {orphan.table} would refer to a row of "
                    f"{orphan.parent} that does not exist."
                )
            connection.commit()

    def with_notice(self, write: Write, notice: Notice) -> list[Write]:
        return [write, insert_row(notices, notice=str(notice))]

    def notify(self, notice: Notice) -> None:
        self.write(insert_row(notices, notice=str(notice)))

    def listen(self) -> Iterator[Notice | None]:
        [(seen,)] = self.read(_LATEST)
        yield None
        while True:
            time.sleep(_POLL_SECONDS)
            for row in self.read(_SINCE, seen=seen):
                seen = row.id
                yield Notice.parse(row.notice)

    def delete_old_notices(self) -> None:
        self.execute(
            delete(notices).where(notices.c.id < _LATEST.scalar_subquery() - _NOTICES_KEPT)
        )


def _prepare(connection: sqlite3.Connection, _pool_entry: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _when_free(connection: Connection, sql: str) -> None:
    """Run `sql` once no other process has the lock: SQLite's own wait stalls every greenlet."""
    give_up_at = time.monotonic() + TIMEOUT_SECONDS
    while True:
        try:
            connection.exec_driver_sql(sql).close()
            return
        except exc.OperationalError as error:
            busy = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not busy or time.monotonic() > give_up_at:
                raise
        time.sleep(0.002)
