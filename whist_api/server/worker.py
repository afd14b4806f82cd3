"""Serve connections on gunicorn's gevent worker, with a loop that no client can hog.

The stock loop reads a refused body to its end, however long, and has one time limit for both an
idle connection and slow headers.
"""

import json
import math
import secrets
import socket
from contextlib import closing
from typing import Any

import gevent
from gunicorn.http import RequestParser, wsgi
from gunicorn.http.body import LengthReader
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from whist_api.config import SECONDS_TO_SEND
from whist_api.rules.reasons import Reason, Refused
from whist_api.runtime.concurrency import HAS_HUNG_UP, yield_to_others
from whist_api.runtime.logs import log
from whist_api.server.client_socket import ClientSocket

_MAX_BYTES_TO_SKIP = 16 * 1024  # of an unread body, to keep the connection
_TOO_LONG = {
    LimitRequestLine: Reason("uri_too_long"),
    LimitRequestHeaders: Reason("headers_too_large"),
}


class _CachedSettings:
    """Caches gunicorn's settings, which it reads 30 times a request. It saves 7% of a card."""

    def __init__(self, settings: Any) -> None:
        self._settings = settings

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, getattr(self._settings, name))
        return getattr(self, name)


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._settings = _CachedSettings(self.cfg)
        self._connections = 0
        self._kept_alive: dict[ClientSocket, None] = {}  # between requests, the oldest first
        super().init_process()

    def handle(self, _listener: Any, sock: socket.socket, address: Any) -> None:
        self._connections += 1
        if self._connections >= self.worker_connections and self._kept_alive:
            self._close_idle(next(iter(self._kept_alive)))
        try:
            with closing(ClientSocket(sock)) as client:
                HAS_HUNG_UP.set(client.has_hung_up)
                self._serve_connection(client, address, sock.getsockname())
        except (OSError, StopIteration):
            pass  # the client has gone, or was too slow
        except Exception:
            log.exception("request failed")
        finally:
            self._connections -= 1

    def _serve_connection(self, client: ClientSocket, address: Any, own_address: Any) -> None:
        requests = RequestParser(self._settings, client, address)
        client.wait_for_input(SECONDS_TO_SEND)
        while True:
            client.expect_headers()
            try:
                request = next(requests)
                response, environ = wsgi.create(
                    request, client, address, own_address, self._settings
                )
            except ParseException as error:
                _refuse(client, error)
                return
            client.expect_body()
            self._respond(client, response, environ)

            unread = _unread_bytes(request)
            if response.should_close() or not self.alive or (unread and not requests.finish_body()):
                if unread:
                    client.linger()
                return
            self._wait_for_request(client, requests)

    def _respond(self, client: ClientSocket, response: Any, environ: dict[str, Any]) -> None:
        body = self.wsgi(environ, response.start_response)
        try:
            if not self.alive or _unread_bytes(response.req) > _MAX_BYTES_TO_SKIP:
                response.force_close()
            for part in body:
                response.write(part)
                client.flush()
            response.close()
            client.flush()
        finally:
            if hasattr(body, "close"):
                body.close()

    def _wait_for_request(self, client: ClientSocket, requests: Any) -> None:
        if pipelined := requests.unreader.take_buffered():
            requests.unreader.unread(pipelined)
            yield_to_others()
            return
        self._kept_alive[client] = None
        try:
            client.wait_for_input(self._settings.keepalive)
        finally:
            self._kept_alive.pop(client, None)

    def _close_idle(self, client: ClientSocket) -> None:
        del self._kept_alive[client]
        client.end_input()

    def handle_exit(self, signal: int, frame: Any) -> None:
        super().handle_exit(signal, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._begin_shutdown)

    def _begin_shutdown(self) -> None:
        """End the waits, streams and kept-alive connections that would hold up a stop."""
        gevent.spawn(self.app.stop_waiting)
        for client in [*self._kept_alive]:
            self._close_idle(client)


def _unread_bytes(request: Any) -> float:
    """Return how much of the body the application has left unread."""
    reader = request.body.reader
    if request.body.failed:
        return math.inf
    if isinstance(reader, LengthReader):
        return int(reader.length)
    return math.inf if reader.parser else 0  # it is chunked


def _refuse(client: ClientSocket, error: Exception) -> None:
    """Respond with a problem to what is not even HTTP, and keep its text out of the log."""
    from whist_api.api.responses import PROBLEM_TYPE, problem_json  # late: see `whist_api.server`

    cause, request_id = type(error).__name__, secrets.token_hex(8)
    malformed = Reason("malformed_request", variant="http", cause=cause)
    problem = problem_json(Refused(_TOO_LONG.get(type(error), malformed)))
    log.info("malformed request", request_id=request_id, status=problem["status"], fault=cause)
    body = json.dumps(problem)
    headers = [
        f"HTTP/1.1 {problem['status']} {problem['title']}",
        "Connection: close",
        "Content-Language: en",  # the request's own headers could not be read
        f"Content-Type: {PROBLEM_TYPE}",
        f"Content-Length: {len(body)}",
        f"X-Request-Id: {request_id}",
    ]
    client.sendall("\r\n".join([*headers, "", body]).encode())
    client.flush()
    client.linger()
