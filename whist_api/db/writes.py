"""Guard a write against races, and describe the writes that commit with a match."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any, cast

from sqlalchemy import Connection, CursorResult, Delete, Insert, Table, Update
from sqlalchemy.dialects import postgresql, sqlite

from whist_api.runtime.concurrency import cooperative

Statement = Insert | Update | Delete
# One step of a transaction: any function of its connection, or a `Prepared`.
Write = Callable[[Connection], object]


class WriteConflict(Exception):
    """Another write came first, so this transaction was rolled back."""


def require_row(result: CursorResult[Any]) -> None:
    """Raise WriteConflict if a statement touched no row. That statement is called a guard."""
    if result.rowcount == 0:
        raise WriteConflict


def insert_or_conflict(tx: Connection, table: Table, /, **row: object) -> None:
    """Insert a row, or raise WriteConflict if another request has inserted it first."""
    require_row(tx.execute(insert_if_absent(table, tx.dialect.name), row))


@cache
def insert_if_absent(table: Table, dialect: str) -> Insert:
    statement = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    return statement.on_conflict_do_nothing().execution_options(preserve_rowcount=True)


@cache
def insert_or_replace(table: Table, dialect: str) -> Insert:
    statement = postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
    new = {column.name: statement.excluded[column.name] for column in table.c}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=new)


@dataclass(slots=True)
class Prepared:
    """Pairs a statement that was built once with its parameters, so that it can be merged.

    Only the writes that come with most cards need this. See `Database.write`.
    """

    statement: Statement
    params: Mapping[str, Any]
    is_guard: bool = False

    def __call__(self, tx: Connection) -> None:
        with tx.execute(self.statement, self.params) as result:
            if self.is_guard:
                require_row(result)


def execute_writes(tx: Connection, writes: Iterable[Write]) -> None:
    """Run the writes in order. Neighbours that share a statement go in one round trip."""
    for statement, group in cooperative(groupby(writes, _batchable_statement)):
        if statement is None:
            for write in cooperative(group):
                write(tx)
        else:
            tx.execute(statement, [cast(Prepared, write).params for write in group]).close()


def _batchable_statement(write: Write) -> Statement | None:
    return write.statement if isinstance(write, Prepared) and not write.is_guard else None
