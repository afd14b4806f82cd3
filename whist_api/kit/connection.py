"""Send requests to a server, and retry them so that none takes effect twice."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from time import sleep

import orjson
import urllib3

from whist_api.rules.types import Json

WAIT_SECONDS = 25
_TIMEOUT = urllib3.Timeout(connect=5, read=WAIT_SECONDS + 10)
_FIRST_BACKOFF, _MAX_BACKOFF = 0.25, 10.0
_RETRY_STATUSES = {
    HTTPStatus.TOO_MANY_REQUESTS,
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
}


class RequestFailed(Exception):
    """The server could not be reached, or it refused the request with the error `code`."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class Connection:
    url: str
    retries: int
    log: Callable[[str], None]
    pool: urllib3.PoolManager = field(default_factory=urllib3.PoolManager)

    def get(self, path: str, token: str) -> Json:
        return self._send("GET", path, token, {}, None)

    def post(self, path: str, token: str | None, body: Json) -> Json:
        # Every attempt carries the same key, so a lost response cannot become a second play.
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        return self._send("POST", path, token, headers, orjson.dumps(body))

    def _send(
        self, method: str, path: str, token: str | None, headers: dict[str, str], body: bytes | None
    ) -> Json:
        if token:
            headers["Authorization"] = f"Bearer {token}"
        url, backoff = self.url.rstrip("/") + path, _FIRST_BACKOFF
        for retries_left in range(self.retries, -1, -1):
            try:
                response = self.pool.request(
                    method, url, body=body, headers=headers, timeout=_TIMEOUT, retries=False
                )
            except urllib3.exceptions.HTTPError as error:
                problem, delay = f"No answer from {self.url}: {error.__cause__ or error}.", backoff
            else:
                if response.status not in _RETRY_STATUSES:
                    return _parse(response, url)
                retry_after = response.headers.get("Retry-After", "")
                problem = f"{self.url} answered {response.status}."
                delay = int(retry_after) if retry_after.isdecimal() else backoff
            if retries_left:
                self.log(f"{problem} Trying again in {delay:g} s.")
                sleep(delay)
                backoff = min(2 * backoff, _MAX_BACKOFF)
        raise RequestFailed(problem)


def _parse(response: urllib3.BaseHTTPResponse, url: str) -> Json:
    try:
        body = orjson.loads(response.data)
    except orjson.JSONDecodeError:
        body = None
    if isinstance(body, dict) and response.status < HTTPStatus.MULTIPLE_CHOICES:
        return body
    if isinstance(body, dict) and "code" in body:
        message = f"The server answered {response.status} {body['code']}: {body.get('detail', '')}"
        raise RequestFailed(message, body["code"])
    raise RequestFailed(f"{url} answered {response.status}, but not as a whist server does.")
