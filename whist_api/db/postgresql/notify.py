"""Send and receive notices by NOTIFY.

A transaction that notifies holds one lock for the whole cluster until its commit is on disk. So
notices follow their writes, in a transaction of their own, which waits for no disk.
"""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

import psycopg
from gevent import socket
from sqlalchemy import Executable, func, select

from whist_api.db.database import Unavailable
from whist_api.db.notices import Notice
from whist_api.db.postgresql.connection import SILENCE_SECONDS, Connection
from whist_api.runtime.concurrency import start_loop

_CHANNEL = "whist"
# A payload for each notice, which is what older replicas can read.
_NOTIFY = (
    f"SELECT count(pg_notify('{_CHANNEL}', each)) FROM unnest(string_to_array($1, E'\\n')) each"
)
_PAUSE_FOR_EACH_SECONDS = 0.005
_MAX_PAUSE_SECONDS = 0.03
_TRIAL_SECONDS = 3


class Notifier:
    """Sends notices apart from any request: at once when they are few, and else many at a time."""

    def __init__(self, run: Callable[..., object]) -> None:
        self._run = run
        self._unsent: deque[str] = deque()
        self._is_idle = True
        self._has_work = threading.Event()
        self._is_closing = False
        self._sender = start_loop("notifier", self._send_batch, 0, until=self._is_done)

    def send(self, notice: Notice) -> None:
        self._unsent.append(str(notice))
        if self._is_idle:
            self._has_work.set()
            time.sleep(0)  # so that it leaves before this request's response is made

    def close(self) -> None:
        self._is_closing = True
        self._has_work.set()
        self._sender.join(SILENCE_SECONDS)

    def _is_done(self) -> bool:
        return self._is_closing and not self._unsent

    def _send_batch(self) -> None:
        if not self._unsent:
            self._is_idle = True
            self._has_work.wait()
        self._is_idle = False
        self._has_work.clear()
        if batch := [self._unsent.popleft() for _ in range(len(self._unsent))]:
            with suppress(Unavailable):  # waiters check their versions too, so one may be lost
                self._run(_NOTIFY, ["\n".join(batch)])
            time.sleep(min(_PAUSE_FOR_EACH_SECONDS * len(batch), _MAX_PAUSE_SECONDS))


def can_hear(connection: Connection, run_elsewhere: Callable[[Executable], object]) -> bool:
    """Find out whether notices reach a connection, as they do only if it keeps its session.

    A pooler in transaction mode lends the session to others, still listening, and logs each notice
    that it gets. So the trial has a channel that is never used again.
    """
    channel = f"{_CHANNEL}_trial_{secrets.token_hex(8)}"
    connection.execute(f"LISTEN {channel}")
    run_elsewhere(select(func.pg_notify(channel, "")))
    heard = connection.notifies(timeout=_TRIAL_SECONDS)
    with closing(heard):
        return any(notification.channel == channel for notification in heard)


def listen(connection: Connection) -> Iterator[Notice | None]:
    connection.execute(f"LISTEN {_CHANNEL}")
    yield None
    while True:
        with suppress(TimeoutError, psycopg.OperationalError):
            yield from _until_silence(connection)
        # This tells a dead connection from one that is merely quiet.
        connection.execute("SELECT 1")


def _until_silence(connection: Connection) -> Iterator[Notice]:
    for set_aside in connection.notifies(timeout=0):  # during the last statement
        yield Notice.parse(set_aside.payload)
    while True:
        socket.wait_read(connection.fileno(), SILENCE_SECONDS)
        connection.pgconn.consume_input()
        while notification := connection.pgconn.notifies():
            yield Notice.parse(notification.extra.decode())
