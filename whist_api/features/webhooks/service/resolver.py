"""Look up receivers' names on threads of their own.

gevent would use its one pool of threads, where Hard thinks and the database's name is looked up. A
lookup cannot be cancelled, so here those who want one name share one lookup, and one thread.
"""

import socket
import time
from functools import cached_property
from typing import Any

from gevent import monkey
from gevent.event import AsyncResult
from gevent.threadpool import ThreadPool

_KEPT_SECONDS = 30
_MAX_THREADS = 256

Address = tuple[int, Any]  # a family, and what `connect` takes in it


class Resolver:
    def __init__(self) -> None:
        self._lookups: dict[tuple[str, int], AsyncResult] = {}

    @cached_property
    def _threads(self) -> ThreadPool:
        return ThreadPool(_MAX_THREADS)

    def addresses(self, host: str, port: int) -> list[Address]:
        lookup = self._lookups.get((host, port))
        if lookup is None or (lookup.ready() and lookup.get()[1] < time.monotonic()):
            lookup = self._lookups[host, port] = self._threads.spawn(_look_up, host, port)
        found: list[Address] = lookup.get()[0]
        if not found:
            raise socket.gaierror(f"{host} was not found")
        return found


def _look_up(host: str, port: int) -> tuple[list[Address], float]:
    """Return the addresses and their expiry, so that one who gave up waiting has them next time."""
    blocking_getaddrinfo = monkey.get_original("socket", "getaddrinfo")
    try:
        found = blocking_getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return [], 0
    return [(family, address) for family, *_, address in found], time.monotonic() + _KEPT_SECONDS
