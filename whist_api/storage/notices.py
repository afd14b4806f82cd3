"""Word that a match has changed, passed between processes when the change commits.

A notice is only a hint to go and read the match. PostgreSQL carries it with NOTIFY; on SQLite it
is a row that the other workers poll for.
"""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Delete, Update, bindparam, delete, func, select

from whist_api.storage.database import Database, Write, inserting
from whist_api.storage.tables import notices

EVERYONE = "*"
_CHANNEL = "whist"
_PING_SECONDS = 10
_POLL_SECONDS = 0.025
_ROWS_KEPT = 10_000

_LATEST = select(func.coalesce(func.max(notices.c.id), 0))
_SINCE = select(notices).where(notices.c.id > bindparam("seen")).order_by(notices.c.id)


class Notice(NamedTuple):
    match_id: str
    version: int
    seats: str  # those that must act, joined by commas, or EVERYONE

    @classmethod
    def of_removal(cls, match_id: str) -> "Notice":
        return cls(match_id, sys.maxsize, EVERYONE)

    @classmethod
    def parse(cls, text: str) -> "Notice":
        match_id, version, seats = text.split(" ")
        return cls(match_id, int(version), seats)

    def __str__(self) -> str:
        return f"{self.match_id} {self.version} {self.seats}"


def announced(
    database: Database, statement: Update | Delete, values: Mapping[str, Any], notice: Notice
) -> list[Write]:
    """The writes that run `statement` and send `notice` when it commits."""
    if database.is_postgresql:
        return [Write(_notifying(statement), {**values, "notices_notice": str(notice)})]
    return [Write(statement, values), inserting(notices, notice=str(notice))]


@cache
def _notifying(statement: Update | Delete) -> Update | Delete:
    return statement.returning(func.pg_notify(_CHANNEL, bindparam("notices_notice")))


def listen(database: Database) -> Iterator[Notice | None]:
    """Yield None once listening has begun, then every notice, until the database fails."""
    return _listen(database) if database.is_postgresql else _poll(database)


def _listen(database: Database) -> Iterator[Notice | None]:
    with database.connect() as connection:
        driver: Any = connection.connection.driver_connection
        connection.detach()  # so that the listener takes no place in the pool
        connection.exec_driver_sql(f"LISTEN {_CHANNEL}")
        yield None
        while True:
            with suppress(driver.OperationalError):
                for notification in driver.notifies(timeout=_PING_SECONDS):
                    yield Notice.parse(notification.payload)
            # This finds a dead connection, even one that is merely quiet.
            connection.exec_driver_sql("SELECT 1")


def _poll(database: Database) -> Iterator[Notice | None]:
    [(seen,)] = database.read(_LATEST)
    yield None
    while True:
        time.sleep(_POLL_SECONDS)
        for row in database.read(_SINCE, seen=seen):
            seen = row.id
            yield Notice.parse(row.notice)


def prune(database: Database) -> None:
    if not database.is_postgresql:
        database.change(
            delete(notices).where(notices.c.id < _LATEST.scalar_subquery() - _ROWS_KEPT)
        )
