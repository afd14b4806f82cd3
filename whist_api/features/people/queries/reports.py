"""Read and write reports."""

from sqlalchemy import Connection, insert, select, tuple_

from whist_api.db.database import Database
from whist_api.features.people.models import Cursor, Report
from whist_api.features.people.tables import reports
from whist_api.rules.types import Millis


def insert_report(tx: Connection, report: Report) -> None:
    tx.execute(insert(reports).values(report._asdict()))


def list_times(tx: Connection, reporter_id: str, since: Millis) -> list[Millis]:
    """List when the player has sent a report, the earliest first."""
    time = reports.c.created_at
    query = select(time).filter_by(reporter_id=reporter_id).where(time > since)
    return [*tx.scalars(query.order_by(time))]


def find_page(
    database: Database, cursor: Cursor | None, limit: int, **columns: str
) -> list[Report]:
    """Return a page of the reports that have these values, the latest first."""
    position = (reports.c.created_at, reports.c.id)
    query = select(*(reports.c[name] for name in Report._fields)).filter_by(**columns)
    if cursor:
        query = query.where(tuple_(*position) < cursor)
    rows = database.read(query.order_by(*(column.desc() for column in position)).limit(limit))
    return [Report._make(row) for row in rows]
