"""Merge a match's writes into one SQL statement, so that a card takes one round trip."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from sqlalchemy import Table, literal_column
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.sql import visitors

from whist_api.db.writes import Prepared, Statement, Write

_DIALECT = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]


class Compiled(NamedTuple):
    sql: str
    names: Sequence[str]  # of $1, $2 and so on
    constants: Mapping[str, object]  # the values that were written into the statement

    def arguments(self, params: Mapping[str, object]) -> list[object]:
        return [params[name] if name in params else self.constants[name] for name in self.names]


@lru_cache(maxsize=256)
def compile_statement(statement: Any, keys: tuple[str, ...] = ()) -> Compiled:
    compiled = statement.compile(dialect=_DIALECT, column_keys=[*keys])
    binds = compiled.bind_names.items()
    constants = {name: bind.value for bind, name in binds if not bind.required}
    return Compiled(compiled.string, compiled.positiontup, constants)


def merge(writes: Sequence[Write]) -> tuple[str, list[object]] | None:
    """Return the writes as one statement with its arguments, or None if they must run in turn.

    SQL cannot raise, so a guard that touches no row divides by zero, which undoes everything.
    """
    prepared = [write for write in writes if isinstance(write, Prepared)]
    if not writes or len(prepared) < len(writes):
        return None
    merged = _merge(
        tuple([(write.statement, (*write.params,), write.is_guard) for write in prepared])
    )
    if merged is None:
        return None
    sql, parts = merged
    pairs = zip(parts, prepared, strict=True)
    return sql, [value for part, write in pairs for value in part.arguments(write.params)]


@lru_cache(maxsize=256)
def _merge(
    writes: tuple[tuple[Statement, tuple[str, ...], bool], ...],
) -> tuple[str, list[Compiled]] | None:
    # The parts of one statement cannot see each other's work, so none may need to.
    for (earlier, *_), (later, *_) in combinations(writes, 2):
        if earlier.table in _tables_in(later) or later.table in _tables_in(earlier):
            return None
    parts: list[Compiled] = []
    clauses, checks = [], ["1"]
    for number, (statement, keys, is_guard) in enumerate(writes):
        part = compile_statement(statement.returning(literal_column("1")), keys)
        offset = sum(len(earlier_part.names) for earlier_part in parts)
        clauses.append(f"write_{number} AS ({_renumber(part.sql, offset)})")
        parts.append(part)
        if is_guard:  # the guards run first, as only their rows are asked for
            checks.append(f"1 / (SELECT count(*) FROM write_{number})")
    return f"WITH {', '.join(clauses)} SELECT {', '.join(checks)}", parts


def _tables_in(statement: Statement) -> set[object]:
    return {element for element in visitors.iterate(statement) if isinstance(element, Table)}


def _renumber(sql: str, offset: int) -> str:
    return re.sub(r"\$(\d+)", lambda found: f"${int(found[1]) + offset}", sql)
