"""Pool a worker's connections, with two priorities in the queue for them.

SQLAlchemy's own pool has one queue and one timeout, so thousands of streams that open together
would time out, and hold up the plays behind them.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from itertools import cycle
from typing import Protocol

from gevent import monkey
from sqlalchemy import Connection, Engine, exc

TIMEOUT_SECONDS = 5
# Set by a request that is going to wait anyway. It goes last, but stays while the queue moves.
LOW_PRIORITY = ContextVar("low_priority", default=False)


class Lender(Protocol):
    def acquire(self) -> Connection: ...

    def release(self, connection: Connection, worked: bool) -> None: ...


class Pool:
    def __init__(self, engine: Engine, size: int, is_healthy: Callable[[Connection], bool]) -> None:
        self._engine, self._is_healthy = engine, is_healthy
        self._lock = monkey.get_original("threading", "Lock")()  # never held across a switch
        self._free_slots = size
        self._idle: list[Connection] = []
        self._high_priority: deque[threading.Event] = deque()
        self._low_priority: deque[threading.Event] = deque()
        # Without a share for waits, a busy worker would never tell players of their turn.
        self._whose_turn = cycle(
            [self._high_priority, self._high_priority, self._high_priority, self._low_priority]
        )
        self._worked_at = 0.0

    def acquire(self) -> Connection:
        self._acquire_slot()
        try:
            while connection := self._pop_idle():
                if self._is_healthy(connection):
                    return connection
                discard(connection)
            return self._engine.connect()
        except BaseException:
            self._release_slot()
            raise

    def release(self, connection: Connection, worked: bool) -> None:
        if worked:
            self._worked_at = time.monotonic()
        self._idle.append(connection)
        self._release_slot()

    def clear(self) -> None:
        """Close the connections that are not in use."""
        while connection := self._pop_idle():
            discard(connection)

    def _pop_idle(self) -> Connection | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _acquire_slot(self) -> None:
        with self._lock:
            if self._free_slots:
                self._free_slots -= 1
                return
            queue, turn = (
                self._low_priority if LOW_PRIORITY.get() else self._high_priority,
                threading.Event(),
            )
            queue.append(turn)
        while not turn.wait(TIMEOUT_SECONDS):
            is_moving = time.monotonic() - self._worked_at < TIMEOUT_SECONDS
            with self._lock:
                if not turn.is_set() and not (queue is self._low_priority and is_moving):
                    queue.remove(turn)
                    raise exc.TimeoutError(f"no connection came free in {TIMEOUT_SECONDS} seconds")

    def _release_slot(self) -> None:
        with self._lock:
            if self._high_priority and self._low_priority:
                next(self._whose_turn).popleft().set()
            elif queue := self._high_priority or self._low_priority:
                queue.popleft().set()
            else:
                self._free_slots += 1


def discard(connection: Connection) -> None:
    connection.invalidate()  # or closing would try a rollback, which a dead server never answers
    connection.close()
