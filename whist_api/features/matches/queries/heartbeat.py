"""Read and write the heartbeat. Its times only go forward, whichever worker writes last."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, ColumnElement, bindparam, case, func, select, update

from whist_api.db.database import Database
from whist_api.db.writes import Prepared
from whist_api.features.matches.tables import heartbeat, matches
from whist_api.rules.types import Millis


class Heartbeat(NamedTuple):
    beat_at: Millis
    outage_ended_at: Millis


def _later_of(column: Column[int], parameter: str) -> ColumnElement[int]:
    given = bindparam(parameter, type_=BigInteger)
    return case((column < given, given), else_=column)


# For EXISTS, the planner could choose to scan every match.
_NEXT_DEADLINE = select(func.min(matches.c.deadline)).where(matches.c.deadline.is_not(None))
_READ = select(heartbeat.c.beat_at, heartbeat.c.outage_ended_at).where(
    _NEXT_DEADLINE.scalar_subquery().is_not(None)
)
_BEAT = update(heartbeat).values(
    beat_at=_later_of(heartbeat.c.beat_at, "now"),
    outage_ended_at=_later_of(heartbeat.c.outage_ended_at, "ended"),
)
# It changes nothing, but fails as a move would while the table of matches is locked.
_TOUCH_MATCHES = Prepared(update(matches).filter_by(id="").values(version=0), {})


def find_heartbeat(database: Database) -> Heartbeat | None:
    """Return the heartbeat, or None if no match has a clock running."""
    rows = database.read_prepared(_READ)
    return Heartbeat(*rows[0]) if rows else None


def save_heartbeat(database: Database, beat: Heartbeat) -> None:
    # As one statement, it cannot be left locked by a worker whose network is cut.
    times = {"now": beat.beat_at, "ended": beat.outage_ended_at}
    database.write(_TOUCH_MATCHES, Prepared(_BEAT, times))
