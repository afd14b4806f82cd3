"""Count and scan all the matches, in short statements, for the operator and the gauges.

A match's status is only in its JSON, since a column or an index would slow every card.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, exists, func, select

from whist_api.db.database import Database
from whist_api.features.matches import formats
from whist_api.features.matches.models import MatchStatus, StoredMatch
from whist_api.features.matches.tables import events, listings, matches
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY
from whist_api.runtime.concurrency import cooperative

_PAGE = 200
_MAX_RECENT = 50_000
_NOT_HIDDEN = matches.c.version > 0
_LISTED_AT = select(func.max(listings.c.updated_at)).where(listings.c.match_id == matches.c.id)
_HAS_CHANGED = exists().where(events.c.match_id == matches.c.id, events.c.after_version > 0)


def count_by_status(database: Database) -> Counter[MatchStatus]:
    return Counter(formats.load_status(row.state) for row in _scan(database))


def list_all(
    database: Database, status: MatchStatus | None
) -> Iterator[tuple[StoredMatch, Millis]]:
    """Yield each match with the latest time at which it can have last changed.

    Only a listing has the time of a change. Without one, there is only its day.
    """
    listed_at, has_changed = _LISTED_AT.label("listed_at"), _HAS_CHANGED.label("has_changed")
    for row in _scan(database, matches.c.active_day, listed_at, has_changed):
        if status is None or formats.load_status(row.state) is status:
            stored = formats.load_match(row.state)
            unlisted = (row.active_day + 1) * DAY if row.has_changed else stored.table.created_at
            yield stored, row.listed_at or unlisted


def _scan(database: Database, *more: ColumnElement[Any]) -> Iterator[Row[*tuple[Any, ...]]]:
    """Yield every match's row, a page at a time, and hold no snapshot between pages."""
    query = select(matches.c.id, matches.c.state, *more).order_by(matches.c.id).limit(_PAGE)
    query, after = query.where(matches.c.id > bindparam("after"), _NOT_HIDDEN), ""
    while page := database.read(query, after=after):
        yield from page
        after = page[-1].id


def count_live(database: Database, now: Millis) -> int:
    """Count the unfinished matches among up to _MAX_RECENT that changed today or yesterday."""
    query = select(matches.c.id).where(matches.c.active_day >= now // DAY - 1)
    recent, live = database.read(query.limit(_MAX_RECENT)), 0
    for start in cooperative(range(0, len(recent), _PAGE)):
        ids = [row.id for row in recent[start : start + _PAGE]]
        rows = database.read(select(matches.c.state).where(matches.c.id.in_(ids), _NOT_HIDDEN))
        live += sum(formats.load_status(row.state) is MatchStatus.ACTIVE for row in rows)
    return live


def count_deadlines(database: Database, until: Millis | None = None) -> int:
    """Count the matches with a clock running, or only those whose time is up by `until`."""
    which = matches.c.deadline.is_not(None) if until is None else matches.c.deadline <= until
    return int(database.read(select(func.count()).where(which))[0][0])
