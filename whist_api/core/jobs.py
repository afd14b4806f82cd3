"""Run the background jobs. Every worker runs them all, and guarded writes keep the work single."""

import time
from collections.abc import Callable
from functools import partial

from whist_api.core.context import Context, Job
from whist_api.core.gauges import read_gauge
from whist_api.db import receipts
from whist_api.db.database import Unavailable
from whist_api.runtime import metrics
from whist_api.runtime.clock import DAY
from whist_api.runtime.concurrency import cooperative, start_loop, yield_to_others
from whist_api.runtime.logs import log

_BATCH = 200
_RECEIPTS_KEPT = DAY + DAY // 24
_QUIET_SECONDS = 30


def start_jobs(context: Context) -> None:
    readers = [
        Job(gauge.name, partial(read_gauge, gauge), gauge.pause_seconds)
        for gauge in context.registry.gauges
    ]
    for job in [*context.registry.jobs, *readers]:
        step = _logging_outages(context, job)
        start_loop(job.name, step, job.pause_seconds, until=lambda: context.waiters.closed)


def _logging_outages(context: Context, job: Job) -> Callable[[], None]:
    quiet_until = 0.0

    def step() -> None:
        nonlocal quiet_until
        try:
            job.run(context)
        except Unavailable as outage:
            if time.monotonic() >= quiet_until:
                log.warning("database unavailable", chore=job.name, cause=str(outage))
                quiet_until = time.monotonic() + _QUIET_SECONDS

    return step


def relay_notices(context: Context) -> None:
    for notice in context.database.listen():
        if notice:
            context.waiters.notify(notice)
        else:  # anything may have happened while nobody was listening
            context.waiters.wake_all()


def check_versions(context: Context) -> None:
    """Wake waiters whose notice was lost, as when a worker dies just after its commit."""
    for kind, find_versions in context.registry.version_finders.items():
        awaited = context.waiters.awaited_ids(kind)
        for start in cooperative(range(0, len(awaited), _BATCH)):
            ids = awaited[start : start + _BATCH]
            versions = find_versions(context.database, ids)
            for awaited_id in ids:
                context.waiters.wake_if_behind(awaited_id, versions.get(awaited_id))


def delete_expired(context: Context) -> None:
    context.database.delete_old_notices()
    while True:
        with context.database.transaction() as tx:
            if not receipts.delete_older(tx, context.now() - _RECEIPTS_KEPT, _BATCH):
                return
        yield_to_others()


CORE_JOBS = (
    Job("notices", relay_notices, 0.25),
    Job("versions", check_versions, 2),
    Job("departed clients", lambda context: context.waiters.drop_departed(), 2),
    Job("event loop lag", lambda _: metrics.measure_loop_lag(), 0),
    Job("tidying", delete_expired, 60),
)
