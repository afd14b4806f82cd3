"""Read, write and delete matches, their events and their scored hands.

A match that is too long to delete in one transaction is first hidden, as version 0.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import (
    Connection,
    Integer,
    bindparam,
    delete,
    func,
    insert,
    literal_column,
    select,
    union_all,
    update,
)

from whist_api.db.database import Database
from whist_api.db.formats import FORMAT, dump
from whist_api.db.writes import Prepared, Write, require_row
from whist_api.features.matches import formats
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.tables import events, listings, matches, quick_tables, scored_hands
from whist_api.rules.events import Event
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY
from whist_api.runtime.concurrency import cooperative

_NEVER_IDLE = 2**31 - 2  # as a day
_HIDDEN_DAY = -1  # so that the index of days finds hidden matches
_ROWS_AT_A_TIME = 1000

_NOT_HIDDEN = matches.c.version > literal_column("0")
_MATCH = select(matches.c.state).where(matches.c.id == bindparam("id"), _NOT_HIDDEN)
_OF_MATCH = events.c.match_id == bindparam("id")
_ROW_WITH_NEXT_EVENT = (
    select(func.max(events.c.after_version))
    .where(_OF_MATCH, events.c.after_version <= bindparam("after"))
    .correlate(None)
    .scalar_subquery()
)
# One statement, so that the match and its events are from the same moment.
_MATCH_AND_EVENTS = union_all(
    _MATCH.add_columns(literal_column("-1", Integer).label("place")),
    select(events.c.events, events.c.after_version).where(
        _OF_MATCH,
        events.c.after_version >= _ROW_WITH_NEXT_EVENT,
        events.c.after_version < bindparam("up_to"),
    ),
).order_by("place")

_OVERDUE = (
    select(matches.c.id)
    .where(matches.c.deadline <= bindparam("now"))
    .order_by(matches.c.deadline)
    .limit(bindparam("limit"))
)
_UPDATE = update(matches).where(
    matches.c.id == bindparam("match_id"), matches.c.version == bindparam("old_version")
)
_INSERT_MATCH, _INSERT_EVENTS, _INSERT_HAND = insert(matches), insert(events), insert(scored_hands)


def find(database: Database, match_id: str) -> StoredMatch | None:
    rows = database.read_prepared(_MATCH, id=match_id)
    return formats.load_match(rows[0][0]) if rows else None


def find_many(database: Database, ids: Collection[str]) -> dict[str, StoredMatch]:
    query = select(matches.c.id, matches.c.state).where(matches.c.id.in_(ids), _NOT_HIDDEN)
    rows = database.read(query) if ids else []
    return {row.id: formats.load_match(row.state) for row in cooperative(rows)}


def find_with_events(
    database: Database, match_id: str, after: int, limit: int
) -> tuple[StoredMatch | None, list[Event]]:
    """Return the match, and up to `limit` of the events that follow version `after`."""
    up_to = after + limit
    rows = database.read_prepared(_MATCH_AND_EVENTS, id=match_id, after=after, up_to=up_to)
    if not rows or rows[0][1] >= 0:
        return None, []
    found = [event for row in cooperative(rows[1:]) for event in formats.load_events(row[0])]
    return formats.load_match(rows[0][0]), [e for e in found if after < e.version <= up_to]


def insert_matches(new: Sequence[StoredMatch], now: Millis) -> list[Write]:
    rows = [
        Prepared(_INSERT_MATCH, {"id": one.table.id, **_row(one, now)}) for one in cooperative(new)
    ]
    return [*rows, *(write for one in cooperative(new) for write in _history(one, after_version=0))]


def save_match(before: StoredMatch, after: StoredMatch, now: Millis) -> list[Write]:
    """Return the writes that replace `before`. They conflict if it has since changed or gone."""
    old_version = before.table.version
    params = {"match_id": after.table.id, "old_version": old_version, **_row(after, now)}
    return [Prepared(_UPDATE, params, is_guard=True), *_history(after, old_version)]


def save_aside(before: StoredMatch, after: StoredMatch) -> list[Write]:
    """Do as `save_match` does, but leave the match's deadline and its day of activity alone."""
    old_version = before.table.version
    row = {"version": after.table.version, "state": formats.dump_match(after)}
    params = {"match_id": after.table.id, "old_version": old_version, **row}
    return [Prepared(_UPDATE, params, is_guard=True), *_history(after, old_version)]


def _row(stored: StoredMatch, now: Millis) -> dict[str, object]:
    # An organiser is waiting for the result, so retention must spare the match until it has one.
    awaited = stored.table.organiser_id and not stored.table.over
    return {
        "version": stored.table.version,
        "state": formats.dump_match(stored),
        "deadline": stored.table.deadline,
        "active_day": _NEVER_IDLE if awaited else now // DAY,
    }


def _history(stored: StoredMatch, after_version: int) -> list[Write]:
    match_id, happened = stored.table.id, formats.dump_events(stored.match.events)
    row = {"match_id": match_id, "after_version": after_version, "events": happened}
    writes: list[Write] = [Prepared(_INSERT_EVENTS, row)]
    for scored in stored.match.scored:
        number, hand = scored.result.number, formats.dump_scored_hand(scored)
        writes.append(
            Prepared(_INSERT_HAND, {"match_id": match_id, "number": number, "hand": hand})
        )
    return writes


def check_table_writable(tx: Connection) -> None:
    tx.execute(update(matches).filter_by(id="").values(version=0))


def find_versions(database: Database, ids: Collection[str]) -> dict[str, int]:
    query = select(matches.c.id, matches.c.version).where(matches.c.id.in_(ids), _NOT_HIDDEN)
    return {row.id: row.version for row in database.read(query)}


def list_overdue(database: Database, now: Millis, limit: int) -> list[str]:
    return [match_id for (match_id,) in database.read_prepared(_OVERDUE, now=now, limit=limit)]


def hold_deadline(tx: Connection, match_id: str, until: Millis) -> None:
    """Keep a match out of `list_overdue` until then, or until its next change."""
    held = update(matches).where(matches.c.id == match_id, matches.c.deadline < until)
    tx.execute(held.values(deadline=until))


def list_hands(database: Database, match_id: str) -> list[ScoredHand]:
    query = select(scored_hands.c.hand).filter_by(match_id=match_id).order_by(scored_hands.c.number)
    return [formats.load_scored_hand(text) for (text,) in cooperative(database.read(query))]


def find_hand(database: Database, match_id: str, number: int) -> ScoredHand | None:
    rows = database.read(select(scored_hands.c.hand).filter_by(match_id=match_id, number=number))
    return formats.load_scored_hand(rows[0][0]) if rows else None


def delete_or_hide(tx: Connection, match_id: str, version: int) -> bool:
    """Return True if the match is gone, or False if hidden. It conflicts at any other version."""
    if version <= _ROWS_AT_A_TIME:
        require_row(tx.execute(delete(matches).filter_by(id=match_id, version=version)))
        return True
    no_state = dump({"format": FORMAT})  # the first release takes this for a newer format
    hide = update(matches).values(version=0, state=no_state, deadline=None, active_day=_HIDDEN_DAY)
    require_row(tx.execute(hide.filter_by(id=match_id, version=version)))
    for lookup_table in (listings, quick_tables):
        tx.execute(delete(lookup_table).filter_by(match_id=match_id))
    return False


def delete_some_of_hidden(tx: Connection, match_id: str) -> bool:
    """Delete a batch of a hidden match's rows, and return True if any are left."""
    of_match, place = events.c.match_id == match_id, events.c.after_version
    end = tx.scalar(select(place).where(of_match).order_by(place).offset(_ROWS_AT_A_TIME).limit(1))
    if end is None:
        tx.execute(delete(matches).filter_by(id=match_id, version=0))
    else:
        tx.execute(delete(events).where(of_match, place < end))
    return end is not None


def list_hidden(database: Database, limit: int) -> list[str]:
    query = select(matches.c.id).filter_by(active_day=_HIDDEN_DAY).limit(limit)
    return [match_id for (match_id,) in database.read(query)]


def list_idle(database: Database, since: Millis, limit: int) -> list[StoredMatch]:
    """List matches that have no clock, and are unchanged since the day of `since`."""
    query = select(matches.c.state).where(
        matches.c.active_day.between(0, since // DAY - 1), matches.c.deadline.is_(None)
    )
    return [formats.load_match(text) for (text,) in cooperative(database.read(query.limit(limit)))]
