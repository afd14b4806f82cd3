"""This route serves the Prometheus metrics."""

from contextlib import suppress

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from whist_api import metrics
from whist_api.api.context import current_context
from whist_api.storage import outbox
from whist_api.storage.database import Unavailable

pages = Blueprint("pages", __name__)


@pages.get("/metrics")
def get_metrics() -> Response:
    backlog = None
    with suppress(Unavailable):  # the other metrics matter most during an outage
        backlog = outbox.count_backlog(current_context().database)
    return Response(metrics.exposition(backlog), content_type=CONTENT_TYPE_PLAIN_0_0_4)
