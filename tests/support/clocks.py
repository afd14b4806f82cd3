"""Background jobs, for an application that runs none by itself."""

from whist_api.core.gauges import read_gauge
from whist_api.features.matches.queries import matches
from whist_api.features.matches.service.deadlines import fire_deadline


def fire_deadlines(context):
    """All that are due, there and then. A test's jump in time is not taken for an outage."""
    for match_id in matches.list_overdue(context.database, context.now(), limit=10_000):
        fire_deadline(context, match_id, is_excused=lambda _: False)


def delete_expired(context):
    for job in context.registry.jobs:
        if job.name == "tidying":
            job.run(context)


def read_gauges(context):
    for gauge in context.registry.gauges:
        read_gauge(gauge, context)
