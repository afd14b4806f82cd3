"""Requests to a server, retried so that none takes effect twice."""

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
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 10.0
_PASSING = {
    HTTPStatus.TOO_MANY_REQUESTS,
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
}


class RequestFailed(Exception):
    """The server refused, with the problem's `code`, or could not be reached."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class Connection:
    url: str
    retries: int
    tell: Callable[[str], None]
    pool: urllib3.PoolManager = field(default_factory=urllib3.PoolManager)

    def get(self, path: str, token: str) -> Json:
        return self._send("GET", path, token, {}, None)

    def post(self, path: str, token: str | None, body: Json) -> Json:
        # Every attempt carries the same key, so a lost answer cannot become a second play.
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        return self._send("POST", path, token, headers, orjson.dumps(body))

    def _send(
        self, method: str, path: str, token: str | None, headers: dict[str, str], body: bytes | None
    ) -> Json:
        if token:
            headers["Authorization"] = f"Bearer {token}"
        url, backoff = self.url.rstrip("/") + path, _FIRST_PAUSE
        for retries_left in range(self.retries, -1, -1):
            try:
                answer = self.pool.request(
                    method, url, body=body, headers=headers, timeout=_TIMEOUT, retries=False
                )
            except urllib3.exceptions.HTTPError as error:
                trouble, pause = f"No answer from {self.url}: {error.__cause__ or error}.", backoff
            else:
                if answer.status not in _PASSING:
                    return _read(answer, url)
                asked = answer.headers.get("Retry-After", "")
                trouble = f"{self.url} answered {answer.status}."
                pause = int(asked) if asked.isdecimal() else backoff
            if retries_left:
                self.tell(f"{trouble} Trying again in {pause:g} s.")
                sleep(pause)
                backoff = min(2 * backoff, _LONGEST_PAUSE)
        raise RequestFailed(trouble)


def _read(answer: urllib3.BaseHTTPResponse, url: str) -> Json:
    try:
        body = orjson.loads(answer.data)
    except orjson.JSONDecodeError:
        body = None
    if isinstance(body, dict) and answer.status < HTTPStatus.MULTIPLE_CHOICES:
        return body
    if isinstance(body, dict) and "code" in body:
        message = f"The server answered {answer.status} {body['code']}: {body.get('detail', '')}"
        raise RequestFailed(message, body["code"])
    raise RequestFailed(f"{url} answered {answer.status}, but not as a whist server does.")
