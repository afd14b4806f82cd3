"""Serve the workers of one machine from SQLite. A notice is a row that they poll for."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from sqlalchemy import Connection, bindparam, delete, event, exc, func, insert, make_url, select

from whist_api.db.database import Database, Unusable
from whist_api.db.notices import Notice
from whist_api.db.pool import TIMEOUT_SECONDS
from whist_api.db.tables import notices
from whist_api.runtime.concurrency import NativeThread, cooperative

_OLDEST_VERSION = (3, 35)  # the first with RETURNING
_POLL_SECONDS = 0.025
_NOTICES_KEPT = 10_000
_INSERT = insert(notices)
_LATEST = select(func.coalesce(func.max(notices.c.id), 0))
_SINCE = select(notices).where(notices.c.id > bindparam("seen")).order_by(notices.c.id)


class Sqlite(Database):
    def __init__(self, url: str, connections: int) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_VERSION:
            raise Unusable(
                f"This Python has SQLite {sqlite3.sqlite_version}, and whist-api needs 3.35 or "
                "later. Upgrade it, or use PostgreSQL."
            )
        options = {"timeout": 0.05, "check_same_thread": False}
        super().__init__(url, connections, connect_args=options)
        event.listen(self.engine, "connect", _prepare)
        # There is one writer at a time. Greenlets queue here, where waiting holds up nobody else.
        self._writing = threading.Lock()
        self._committer = NativeThread()  # so that a slow disk holds up only the writes

    @contextmanager
    def transaction(self, notice: Notice | None = None) -> Iterator[Connection]:
        give_up_at = time.monotonic() + TIMEOUT_SECONDS
        with self._turn_to_write(), self.connect() as connection:
            _when_free(connection, "BEGIN IMMEDIATE", give_up_at)
            try:
                yield connection
                if notice:
                    connection.execute(_INSERT, {"notice": str(notice)}).close()
                self._committer.run(connection.commit)
            except BaseException:
                connection.rollback()
                raise

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        with self._reporting_outages():
            if not self._writing.acquire(timeout=TIMEOUT_SECONDS):
                raise exc.TimeoutError("database is locked")
        try:
            yield
        finally:
            self._writing.release()

    def _is_outage(self, error: Exception) -> bool:
        # SQLite reports faulty SQL in the same class as a locked file or a full disk.
        return super()._is_outage(error) and _error_name(error) != "SQLITE_ERROR"

    def run_migration(self, upgrade: Callable[[Connection], bool]) -> None:
        give_up_at = time.monotonic() + TIMEOUT_SECONDS
        # The connection is closed afterwards, and whatever is uncommitted is undone.
        with self._reporting_outages(), self.engine.connect() as connection:
            _when_free(connection, "PRAGMA journal_mode = WAL", give_up_at)
            # SQLite alters a table by dropping it for a copy, and the drop would cascade to every
            # row that refers to it. Inside a transaction, this pragma would do nothing.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            _when_free(connection, "BEGIN IMMEDIATE", give_up_at)
            if not upgrade(connection):
                return
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Unusable(
                    f"The migration was undone: a row of {orphan.table} would refer to a row of "
                    f"{orphan.parent} that does not exist."
                )
            connection.commit()

    def confirm_replicated(self) -> None:
        """Do nothing, since SQLite has no standby."""

    def notify(self, notice: Notice) -> None:
        with self.transaction(notice):
            pass

    def listen(self) -> Iterator[Notice | None]:
        [(seen,)] = self.read(_LATEST)
        yield None
        while True:
            time.sleep(_POLL_SECONDS)
            for row in cooperative(self.read(_SINCE, seen=seen)):
                seen = row.id
                yield Notice.parse(row.notice)

    def delete_old_notices(self) -> None:
        with self.transaction() as tx:
            oldest_kept = _LATEST.scalar_subquery() - _NOTICES_KEPT
            tx.execute(delete(notices).where(notices.c.id < oldest_kept))


def file_of(url: str) -> Path:
    """Return the file that a SQLite URL names, which with ?uri=true is itself a URI."""
    parts = make_url(url)
    name = str(parts.database)
    return Path(urlsplit(name).path if "uri" in parts.query else name).absolute()


def _prepare(connection: sqlite3.Connection, _pool_entry: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _when_free(connection: Connection, sql: str, give_up_at: float) -> None:
    """Run `sql` once no other process has the lock: SQLite's own wait stalls every greenlet."""
    while True:
        try:
            connection.exec_driver_sql(sql).close()
            return
        except exc.OperationalError as error:
            if not _error_name(error).startswith("SQLITE_BUSY") or time.monotonic() > give_up_at:
                raise
        time.sleep(0.002)


def _error_name(error: Exception) -> str:
    return getattr(getattr(error, "orig", None), "sqlite_errorname", "")
