"""Define the Prometheus metrics that belong to no one feature, and render them all."""

import os
import time
from collections.abc import Iterable
from types import SimpleNamespace

from prometheus_client import (
    REGISTRY,
    Counter,
    Gauge,
    Histogram,
    Metric,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_LAG_PROBE_SECONDS = 0.05

disable_created_metrics()  # type: ignore[no-untyped-call]

REQUESTS = Counter("whist_requests", "Requests answered.", ["operation", "status"])
LATENCY = Histogram(
    "whist_request_seconds",
    "Time to answer a request, less any time spent in ?wait=.",
    ["operation"],
    buckets=BUCKETS,
)
WAITERS = Gauge("whist_waiters", "Open waits and streams.", multiprocess_mode="livesum")
WAITER_CAPACITY = Gauge(
    "whist_waiter_capacity",
    "The most waits and streams that may be open.",
    multiprocess_mode="livesum",
)
CONFLICTS = Counter("whist_write_conflicts", "Writes that lost a race and were retried.")
DATABASE_FAILURES = Counter("whist_database_failures", "Times that the database did not answer.")
LOOP_LAG = Histogram(
    "whist_event_loop_lag_seconds", "How late a worker wakes from a short sleep.", buckets=BUCKETS
)
LOST_LOG_LINES = Counter("whist_log_lines_lost", "Lines that standard output did not take.")


def measure_loop_lag() -> None:
    due = time.monotonic() + _LAG_PROBE_SECONDS
    time.sleep(_LAG_PROBE_SECONDS)
    LOOP_LAG.observe(max(0, time.monotonic() - due))


def render(database_metrics: Iterable[Metric]) -> bytes:
    """Render the sum of every worker's metrics, and those last read from the database."""
    is_shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
    workers = MultiProcessCollector(None) if is_shared else REGISTRY  # type: ignore[no-untyped-call]
    return generate_latest(SimpleNamespace(collect=lambda: [*workers.collect(), *database_metrics]))
