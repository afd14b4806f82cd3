"""Tell the operator how many matches there are, and what state they are in."""

from collections.abc import Iterator

from whist_api.core.context import Context, DatabaseGauge
from whist_api.features.matches.models import MatchStatus, StoredMatch
from whist_api.features.matches.queries import census


def count_by_status(context: Context) -> dict[str, int]:
    counts = census.count_by_status(context.database)
    return {status.value: counts[status] for status in MatchStatus}


def list_matches(
    context: Context, status: MatchStatus | None, idle_minutes: int | None
) -> Iterator[tuple[StoredMatch, int | None]]:
    """Yield each match with the minutes it is known to have been idle, or None once over."""
    if idle_minutes is not None:
        status = status or MatchStatus.ACTIVE
    for stored, changed_by in census.list_all(context.database, status):
        idle = None if stored.table.over else max(0, context.now() - changed_by) // 60_000
        if idle_minutes is None or (idle is not None and idle >= idle_minutes):
            yield stored, idle


def count_overdue(context: Context) -> int:
    return census.count_deadlines(context.database, until=context.now())


GAUGES = (
    DatabaseGauge(
        "whist_live_matches",
        "Unfinished matches that changed today or yesterday.",
        lambda context: census.count_live(context.database, context.now()),
        60,
    ),
    DatabaseGauge(
        "whist_timed_matches",
        "Matches with a clock running.",
        lambda context: census.count_deadlines(context.database),
        15,
    ),
    DatabaseGauge("whist_overdue_deadlines", "Deadlines not yet acted on.", count_overdue, 15),
)
