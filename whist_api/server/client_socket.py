"""Wrap a client's socket for gunicorn, with limits on time and size."""

import sys
import time
from contextlib import suppress

from gevent import socket
from gunicorn.http.errors import LimitRequestHeaders

from whist_api.config import SECONDS_TO_SEND
from whist_api.runtime.concurrency import yield_to_others

MAX_HEADER_BYTES = 32 * 1024
_STALLED_SECONDS = 30
_LINGER_SECONDS = 2


class ClientSocket:
    def __init__(self, client: socket.socket) -> None:
        client.settimeout(_STALLED_SECONDS)  # for a client that stops reading
        self._client = client
        self._has_input = self._is_input_ended = False
        self._read_until, self._bytes_allowed = 0.0, 0
        self._unsent: list[bytes] = []
        self.send = client.send  # gunicorn's 100 Continue, which must not be kept back

    def wait_for_input(self, seconds: float) -> None:
        socket.wait_read(self._client.fileno(), max(seconds, 0))
        self._has_input = True

    def expect_headers(self) -> None:
        self._read_until, self._bytes_allowed = (
            time.monotonic() + SECONDS_TO_SEND,
            MAX_HEADER_BYTES,
        )

    def expect_body(self) -> None:
        self._read_until, self._bytes_allowed = time.monotonic() + SECONDS_TO_SEND, sys.maxsize

    def recv(self, size: int) -> bytes:
        """Read through the event loop, so that a client that never stops holds up no other."""
        if self._bytes_allowed <= 0:
            raise LimitRequestHeaders("the headers are too long")
        if time.monotonic() > self._read_until:
            raise TimeoutError
        if not self._has_input:
            self.wait_for_input(self._read_until - time.monotonic())
        self._has_input = False
        data: bytes = self._client.recv(size)
        if not data and self._is_input_ended:
            # We cut this request short. A client retries a closed connection, but not a 400.
            self._client.shutdown(socket.SHUT_WR)
        self._bytes_allowed -= len(data)
        return data

    def sendall(self, data: bytes) -> None:
        """Buffer the data until `flush`, so that headers and body go as one packet."""
        self._unsent.append(data)

    def flush(self) -> None:
        if self._unsent:
            data, self._unsent = b"".join(self._unsent), []
            self._client.sendall(data)

    def has_hung_up(self) -> bool:
        """Return True if the client has closed its end. This never waits, and consumes nothing."""
        self._client.settimeout(0)
        try:
            return not self._client.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        finally:
            self._client.settimeout(_STALLED_SECONDS)

    def end_input(self) -> None:
        """Act as if the client had hung up. A request that has already come is still read."""
        self._is_input_ended = True
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_RD)

    def linger(self) -> None:
        """Drain the input. Closing on it resets the connection, which can lose the response."""
        self._read_until, self._bytes_allowed = time.monotonic() + _LINGER_SECONDS, sys.maxsize
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_WR)
            while self.recv(64 * 1024):
                yield_to_others()

    def close(self) -> None:
        self._client.close()
