"""Give every request an id, one log line and its metrics."""

import random
import re
import time
from collections.abc import Iterable
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import Counter, Histogram

from whist_api.api.request import Request
from whist_api.core.tokens import is_id
from whist_api.core.waiters import SECONDS_ASLEEP
from whist_api.runtime import metrics
from whist_api.runtime.logs import log

_USABLE_ID = re.compile("[A-Za-z0-9.-]{1,64}")
_PROBES = ("check_health", "check_readiness", "get_metrics")


def log_requests(app: WSGIApplication) -> WSGIApplication:
    """Wrap a Flask application in the middleware that logs each request as its response starts."""

    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, request_id = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID", "")
        if not _USABLE_ID.fullmatch(request_id):
            request_id = environ["HTTP_X_REQUEST_ID"] = f"{random.getrandbits(64):016x}"
        SECONDS_ASLEEP.set(0)

        def start(status: str, headers: list[tuple[str, str]], *exc_info: Any) -> Any:
            _record(environ["werkzeug.request"], request_id, int(status[:3]), began)
            if "Cache-Control" not in dict(headers):
                headers.append(("Cache-Control", "no-store"))
            headers += [("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff")]
            return start_response(status, headers, *exc_info)

        return app(environ, start)

    return middleware


def _record(request: Request, request_id: str, status: int, began: float) -> None:
    waited = SECONDS_ASLEEP.get()
    seconds = max(0, time.perf_counter() - began - waited)
    # The operation and never the URL, in which a careless client may have put a token.
    operation, requests, latency = _metrics_of(request.endpoint, status)
    match_id = (request.view_args or {}).get("match_id", "")

    requests.inc()
    latency.observe(seconds)
    write = log.debug if operation in _PROBES and status == 200 else log.info
    write(
        "request",
        request_id=request_id,
        operation=operation,
        match_id=match_id if is_id(match_id) else None,
        status=status,
        ms=round(1000 * seconds, 1),
        waited_ms=round(1000 * waited),
    )


@cache
def _metrics_of(endpoint: str | None, status: int) -> tuple[str, Counter, Histogram]:
    operation = (endpoint or "unknown").rpartition(".")[2]
    return operation, metrics.REQUESTS.labels(operation, status), metrics.LATENCY.labels(operation)
