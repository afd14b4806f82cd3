"""Make one attempt at a webhook, in such a way that no receiver can cost the worker much."""

import http.client
import io
import socket
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

import gevent
import urllib3
from standardwebhooks import Webhook as Signer
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import (
    ConnectTimeoutError,
    HTTPError,
    NameResolutionError,
    NewConnectionError,
)
from urllib3.util import create_urllib3_context

from whist_api.features.webhooks.models import Webhook
from whist_api.features.webhooks.service.resolver import Resolver

TIMEOUT_SECONDS = 10
# Short enough to leave time for a receiver's next address.
_CONNECT_SECONDS = 4
# So that, however many receivers are busy, no attempt uses up its time in waiting for a turn.
_MAX_TURN_SECONDS = 4
_MAX_BYTES = 32 * 1024  # of a response, its headers included
_MAX_BODY_BYTES = 2048
_BYTES_A_STEP = 1024
_MAX_RECEIVERS = 1000  # whose connections are kept
_RETRY_AFTER = urllib3.Retry(retry_after_max=24 * 3600)


class Attempt(NamedTuple):
    error: str | None  # None if the receiver took it
    retry_after: float = 0
    status: int | None = None


class _Pace:
    """Spreads out a burst, so that requests are served between its steps."""

    def __init__(self, seconds_apart: float) -> None:
        self._seconds_apart = seconds_apart
        self._free_at = 0.0

    def wait(self) -> None:
        now = time.monotonic()
        turn = min(max(now, self._free_at), now + _MAX_TURN_SECONDS)
        self._free_at = turn + self._seconds_apart
        gevent.sleep(turn - now)


# Each is about four times what its work costs, which leaves most of the worker to requests.
_STEPS, _HANDSHAKES = _Pace(0.0025), _Pace(0.025)
_RESOLVER = Resolver()


class WebhookClient:
    def __init__(self, connections_to_each: int) -> None:
        trust = create_urllib3_context()
        trust.load_default_certs()  # which urllib3 would do again for every connection
        self._http = urllib3.PoolManager(
            _MAX_RECEIVERS,
            maxsize=connections_to_each,
            retries=False,
            timeout=urllib3.Timeout(connect=_CONNECT_SECONDS, read=None),
            ssl_context=trust,
        )
        self._http.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}

    def post(self, webhook: Webhook) -> Attempt:
        _STEPS.wait()
        attempt = Attempt("Timeout")
        try:
            # A limit on the whole exchange, which a receiver that trickles cannot stretch. It must
            # not raise an OSError, which would only mean going on to the next address.
            with gevent.Timeout(TIMEOUT_SECONDS, False):
                response = self._http.request(
                    "POST",
                    webhook.receiver.url,
                    body=webhook.body.encode(),
                    headers=_signed_headers(webhook),
                    redirect=False,
                    preload_content=False,
                    decode_content=False,
                )
                taken = 200 <= response.status < 300
                fault = None if taken else f"HTTP {response.status}"
                attempt = Attempt(fault, _retry_after(response), response.status)
                _finish(response)
        except Exception as error:  # whatever it was, the attempt has to be counted as ended
            return Attempt(type(error).__name__)
        return attempt


def _signed_headers(webhook: Webhook) -> dict[str, str]:
    sent_at = datetime.now(UTC)
    signers = map(Signer, webhook.receiver.secrets)
    return {
        "content-type": "application/json",
        "user-agent": "whist-api",
        "webhook-id": webhook.id,
        "webhook-timestamp": str(int(sent_at.timestamp())),
        "webhook-signature": " ".join(
            one.sign(webhook.id, sent_at, webhook.body) for one in signers
        ),
    }


def _retry_after(response: urllib3.BaseHTTPResponse) -> float:
    with suppress(HTTPError, ValueError, OverflowError):
        return _RETRY_AFTER.get_retry_after(response) or 0
    return 0


def _finish(response: urllib3.BaseHTTPResponse) -> None:
    """Read a short body to its end, which keeps the connection. A longer one loses it."""
    try:
        with suppress(HTTPError, OSError):
            response.read(_MAX_BODY_BYTES)
    finally:
        response.close()
        response.release_conn()


class _CappedReader(io.RawIOBase):
    """Caps a response, since http.client reads interim ones and trailers without end."""

    def __init__(self, source: io.RawIOBase) -> None:
        self._source = source
        self._left = _MAX_BYTES

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._left <= 0:
            raise http.client.HTTPException("The response is too long.")
        if self._left <= _MAX_BYTES - _BYTES_A_STEP:
            _STEPS.wait()
        count = self._source.readinto(memoryview(buffer)[:_BYTES_A_STEP]) or 0
        self._left -= count
        return count

    def close(self) -> None:
        self._source.close()
        super().close()


class _Response(http.client.HTTPResponse):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fp = io.BufferedReader(_CappedReader(self.fp.detach()))


class _Connection(HTTPConnection):
    response_class = _Response

    def _new_conn(self) -> socket.socket:
        """Connect as urllib3 does, but with our resolver."""
        try:
            *others, last = _RESOLVER.addresses(self._dns_host, self.port)
            for address in others:
                with suppress(OSError):
                    return self._connect_to(*address)
            return self._connect_to(*last)
        except socket.gaierror as error:
            raise NameResolutionError(self.host, self, error) from error
        except TimeoutError as error:
            raise ConnectTimeoutError(self, str(error)) from error
        except OSError as error:
            raise NewConnectionError(self, str(error)) from error

    def _connect_to(self, family: int, address: Any) -> socket.socket:
        connection = socket.socket(family)
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.settimeout(_CONNECT_SECONDS)
            connection.connect(address)
        except BaseException:
            connection.close()
            raise
        return connection


class _SecureConnection(_Connection, HTTPSConnection):
    def _connect_to(self, family: int, address: Any) -> socket.socket:
        connection = super()._connect_to(family, address)
        _HANDSHAKES.wait()
        return connection


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _SecureConnection
