"""Connect, directly or through a pooler, with limits that the server itself enforces."""

import select
import sys
from collections.abc import Sequence
from typing import Any

import psycopg
from gevent import monkey, socket
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.waiting import Ready, Wait

from whist_api.db.database import Unusable
from whist_api.runtime.socket_watch import SocketWatch

# Longer than the server's limits, so that it has already ended whatever we give up on.
SILENCE_SECONDS = 8
_LIMITS = {
    "lock_timeout": "2s",
    "statement_timeout": "5s",
    "idle_in_transaction_session_timeout": "5s",
}
_SESSION = {
    **_LIMITS,
    "default_transaction_isolation": "read committed",  # or writes that overlap would fail
    # For a client that is cut off in the middle of a message, when no other limit is running.
    "tcp_keepalives_idle": 5,
    "tcp_keepalives_interval": 1,
    "tcp_keepalives_count": 3,
    "tcp_user_timeout": 8000,
}
_DEFAULTS = {
    "application_name": "whist-api",
    "connect_timeout": 3,
    "target_session_attrs": "read-write",
    "keepalives_idle": 30,
}
_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"
_poll = monkey.get_original("select", "poll")


def parse_url(url: str, setting: str) -> dict[str, Any]:
    try:
        return {**_DEFAULTS, **conninfo_to_dict(url), "client_encoding": "UTF8"}
    except psycopg.ProgrammingError:  # its message can quote the password
        raise Unusable(f"{setting} is not a URL that libpq can read.") from None


def connect(parameters: dict[str, Any]) -> "Connection":
    kind = _GreenConnection if monkey.is_module_patched("socket") else Connection
    # Only what asks to be prepared is, since a generic plan can be a bad one for the rest.
    connection = kind.connect(**parameters, autocommit=True, prepare_threshold=sys.maxsize)
    try:
        connection.set_up()
    except BaseException:
        connection.close()
        raise
    return connection


class Connection(psycopg.Connection[Any]):
    def set_up(self) -> None:
        self._cursor = psycopg.RawCursor(self)
        self._incoming = _poll()
        self._incoming.register(self.pgconn.socket, select.POLLIN)
        # A pooler makes up the process id that it tells its client. Behind one, each transaction
        # may get another session, so nothing can be left in a session.
        [(process_id,)] = self.execute("SELECT pg_backend_pid()")
        self.is_pooled: bool = process_id != self.info.backend_pid
        if not self.is_pooled:
            self.execute(_setting("SET", _SESSION))

    def run_prepared(self, sql: str, params: Sequence[object]) -> list[tuple[Any, ...]]:
        """Run SQL whose parameters are $1, $2 and so on, and return its rows."""
        return self._cursor.execute(sql, params, prepare=not self.is_pooled).fetchall()

    def begin(self) -> None:
        self.execute(f"{_BEGIN}; {_setting('SET LOCAL', _LIMITS)}" if self.is_pooled else _BEGIN)

    @property
    def is_healthy(self) -> bool:
        """Check for input, which a server sends to an idle connection only to close it."""
        if self.pgconn.transaction_status != TransactionStatus.IDLE:
            return False
        return not self._incoming.poll(0)


class _GreenConnection(Connection):
    """Waits on gevent's event loop, and gives up on a server that stays silent."""

    def set_up(self) -> None:
        self._watch = SocketWatch(self.pgconn.socket)
        super().set_up()

    def close(self) -> None:
        self._watch.close()
        super().close()

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            wanted = next(gen)
            while True:
                if wanted == Wait.R:
                    self._watch.wait(SILENCE_SECONDS)
                else:
                    socket.wait_readwrite(self.pgconn.socket, SILENCE_SECONDS)
                wanted = gen.send(Ready(wanted))
        except StopIteration as done:
            return done.value
        except TimeoutError:
            self.close()
            raise psycopg.OperationalError(f"no answer in {SILENCE_SECONDS} seconds") from None


def _setting(command: str, settings: dict[str, Any]) -> str:
    return "; ".join(f"{command} {name} = '{value}'" for name, value in settings.items())
