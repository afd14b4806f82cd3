"""Tell the operator how many matches there are, and what state they are in."""

from whist_api.core.context import Context, DatabaseGauge
from whist_api.features.matches.queries import census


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
