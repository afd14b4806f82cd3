"""Read the database's gauges in the background, so that /metrics never waits for it."""

from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily

from whist_api.core.context import Context, DatabaseGauge


class Readings(dict[str, Metric]):
    """Holds this worker's latest reading of each gauge."""


def read_gauge(gauge: DatabaseGauge, context: Context) -> None:
    readings = context.instance(Readings)
    try:
        readings[gauge.name] = GaugeMetricFamily(gauge.name, gauge.meaning, gauge.count(context))
    except Exception:
        readings.pop(gauge.name, None)  # an old figure would pass for a current one
        raise


def latest_readings(context: Context) -> list[Metric]:
    return [*context.instance(Readings).values()]
