"""Keep commits that wait for an absent standby from using up the pool, or the server's backends.

PostgreSQL puts no limit on that wait, and the backend outlives its client. Cancelling the wait
would show the commit as stored. So the request fails, but its connection stays open and counted.
"""

from collections.abc import Callable
from contextlib import suppress

import gevent
from gevent.lock import Semaphore
from sqlalchemy import Connection, exc

from whist_api.db import pool
from whist_api.db.database import Unavailable
from whist_api.db.postgresql.connection import driver_of

_ASK_EVERY_SECONDS = 1


class Writers:
    """Lends a pool's connections to `size` writes at a time, and to none while one is stuck."""

    def __init__(self, shared: pool.Pool, size: int, awaits_standby: Callable[[], bool]) -> None:
        self._pool, self._awaits_standby = shared, awaits_standby
        self._slots = Semaphore(size)
        self._stuck = 0

    def acquire(self) -> Connection:
        if not self._slots.acquire(timeout=pool.TIMEOUT_SECONDS):
            raise exc.TimeoutError(f"no connection came free in {pool.TIMEOUT_SECONDS} seconds")
        try:
            if self._stuck:
                raise exc.TimeoutError("an earlier write is stuck, perhaps waiting for a standby")
            return self._pool.acquire()
        except BaseException:
            self._slots.release()
            raise

    def release(self, connection: Connection, worked: bool) -> None:
        if worked or connection.invalidated or not driver_of(connection).is_busy:
            self._pool.release(connection, worked)
        else:
            self._stuck += 1
            gevent.spawn(self._hold, connection)
        self._slots.release()

    def _hold(self, connection: Connection) -> None:
        """Keep the connection until it is answered, or the database says that no commit waits.

        Without asking, one to a primary that has vanished would be kept after the failover.
        """
        driver = driver_of(connection)
        try:
            while not driver.skip_result(_ASK_EVERY_SECONDS):
                with suppress(Unavailable):
                    if not self._awaits_standby():
                        break
        finally:
            if not driver.is_healthy:
                connection.invalidate()
            self._stuck -= 1
            self._pool.release(connection, worked=False)
