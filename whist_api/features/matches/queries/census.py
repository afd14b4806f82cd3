"""Count and scan all the matches, in short statements, for the operator and the gauges.

A match's status is only in its JSON, since a column or an index would slow every card.
"""

from sqlalchemy import func, select

from whist_api.db.database import Database
from whist_api.features.matches import formats
from whist_api.features.matches.models import MatchStatus
from whist_api.features.matches.tables import matches
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY
from whist_api.runtime.concurrency import cooperative

_PAGE = 200
_MOST_RECENT = 50_000
_NOT_HIDDEN = matches.c.version > 0


def count_live(database: Database, now: Millis) -> int:
    """Count the unfinished matches among up to _MOST_RECENT that changed today or yesterday."""
    query = select(matches.c.id).where(matches.c.active_day >= now // DAY - 1)
    recent, live = database.read(query.limit(_MOST_RECENT)), 0
    for start in cooperative(range(0, len(recent), _PAGE)):
        ids = [row.id for row in recent[start : start + _PAGE]]
        rows = database.read(select(matches.c.state).where(matches.c.id.in_(ids), _NOT_HIDDEN))
        live += sum(formats.load_status(row.state) is MatchStatus.ACTIVE for row in rows)
    return live


def count_deadlines(database: Database, until: Millis | None = None) -> int:
    """Count the matches with a clock running, or only those whose time is up by `until`."""
    which = matches.c.deadline.is_not(None) if until is None else matches.c.deadline <= until
    return int(database.read(select(func.count()).where(which))[0][0])
