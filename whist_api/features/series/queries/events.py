"""Read and write what ties a tournament to its series."""

from sqlalchemy import Connection, bindparam, select, update

from whist_api.db.database import Database
from whist_api.db.writes import require_row
from whist_api.features.tournaments.tables import tournaments
from whist_api.rules.types import Millis

_row = tournaments.c
_TO_COUNT = (
    select(_row.id)
    .where(
        _row.count_at.is_not(None), _row.closed_at.is_not(None), _row.count_at <= bindparam("now")
    )
    .order_by(_row.closed_at)
    .limit(bindparam("limit"))
)


def list_to_count(database: Database, now: Millis, limit: int) -> list[str]:
    return [event_id for (event_id,) in database.read_prepared(_TO_COUNT, now=now, limit=limit)]


def claim(tx: Connection, event_id: str, now: Millis, until: Millis) -> None:
    """Keep other workers from counting an event, or raise WriteConflict if one is at it."""
    due = update(tournaments).where(_row.id == event_id, _row.count_at <= now)
    require_row(tx.execute(due.values(count_at=until)))


def mark_counted(tx: Connection, event_id: str) -> None:
    tx.execute(update(tournaments).filter_by(id=event_id).values(count_at=None))


def detach_all(tx: Connection, series_id: str) -> None:
    """Make ordinary tournaments of a series' events."""
    events = update(tournaments).filter_by(series_id=series_id)
    tx.execute(events.values(series_id=None, event_number=None, count_at=None))
