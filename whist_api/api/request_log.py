"""Give every request an id, one log line and its metrics."""

import random
import re
import time

from flask import Flask, Response

from whist_api.api.request import request
from whist_api.core.tokens import is_id
from whist_api.core.waiters import SECONDS_ASLEEP
from whist_api.runtime import metrics
from whist_api.runtime.logs import log

_USABLE_ID = re.compile("[A-Za-z0-9.-]{1,64}")
_PROBES = ("check_health", "check_readiness", "get_metrics")


def log_requests(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_end)


def _begin() -> None:
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    request.id = given if _USABLE_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
    request.began = time.perf_counter()
    SECONDS_ASLEEP.set(0)


def _end(response: Response) -> Response:
    waited = SECONDS_ASLEEP.get()
    seconds = max(0, time.perf_counter() - request.began - waited)
    # The operation and never the URL, in which a careless client may have put a token.
    operation = (request.endpoint or "unknown").rpartition(".")[2]
    match_id = (request.view_args or {}).get("match_id", "")
    status = response.status_code

    metrics.REQUESTS.labels(operation, status).inc()
    metrics.LATENCY.labels(operation).observe(seconds)
    write = log.debug if operation in _PROBES and status == 200 else log.info
    write(
        "request",
        request_id=request.id,
        operation=operation,
        match_id=match_id if is_id(match_id) else None,
        status=status,
        ms=round(1000 * seconds, 1),
        waited_ms=round(1000 * waited),
    )
    headers = response.headers
    if not headers.getlist("Cache-Control"):
        headers.add("Cache-Control", "no-store")
    headers.add("X-Request-Id", request.id)
    headers.add("X-Content-Type-Options", "nosniff")
    return response
