"""Connect, directly or through a pooler, with limits that the server itself enforces."""

import select
from collections.abc import Sequence
from itertools import count
from typing import Any, cast

import psycopg
import sqlalchemy
from gevent import monkey, socket
from psycopg import abc, generators
from psycopg.adapt import PyFormat, Transformer
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.waiting import Ready, Wait

from whist_api.db.database import Unusable

# Longer than the server's limits, so that it has ended whatever we give up on, but for a commit.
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


def connect(parameters: dict[str, Any], is_pooled: bool | None) -> "Connection":
    """Open a connection. If `is_pooled` is None, it finds out whether it is through a pooler."""
    kind = _GreenConnection if monkey.is_module_patched("socket") else Connection
    # With statements of its own prepared, psycopg would drop ours too at each rollback.
    connection = kind.connect(**parameters, autocommit=True, prepare_threshold=None)
    try:
        connection.set_up(is_pooled)
    except BaseException:
        connection.close()
        raise
    return connection


def driver_of(connection: sqlalchemy.Connection) -> "Connection":
    return cast(Connection, connection.connection.dbapi_connection)


class Connection(psycopg.Connection[Any]):
    def set_up(self, is_pooled: bool | None) -> None:
        self._statements: dict[str, tuple[bytes, abc.Transformer]] = {}
        self._numbers = count()  # a prepare that fails may still have used up its name
        self._incoming = _poll()
        self._incoming.register(self.pgconn.socket, select.POLLIN)
        self.is_pooled: bool = self._has_made_up_id() if is_pooled is None else is_pooled
        # Behind a pooler, each transaction may get another session, so nothing can be left in one.
        if not self.is_pooled:
            self.execute(_setting("SET", _SESSION))

    def _has_made_up_id(self) -> bool:
        """Return True if the process id that the server gave is false, as a pooler's is."""
        [(process_id,)] = self.execute("SELECT pg_backend_pid()")
        return bool(process_id != self.info.backend_pid)

    def run_prepared(self, sql: str, params: Sequence[object]) -> list[tuple[Any, ...]]:
        """Run SQL whose parameters are $1, $2 and so on, and return its rows.

        It calls libpq itself, because psycopg's RawCursor makes a card cost 5% more.
        """
        name, types = self._statements.get(sql) or self._prepare(sql)
        dumped = types.dump_sequence(params, [PyFormat.TEXT] * len(params))
        if self.is_pooled:
            self.pgconn.send_query_params(sql.encode(), dumped)
        else:
            self.pgconn.send_query_prepared(name, dumped)
        result = self._result()
        types.set_pgresult(result, set_loaders=types.pgresult is None)
        rows: list[tuple[Any, ...]] = types.load_rows(0, result.ntuples, tuple)
        result.clear()
        return rows

    def _prepare(self, sql: str) -> tuple[bytes, abc.Transformer]:
        name = b"whist_%d" % next(self._numbers)
        if not self.is_pooled:
            self.pgconn.send_prepare(name, sql.encode())
            self._result()
        self._statements[sql] = name, Transformer(self)
        return self._statements[sql]

    def _result(self) -> PGresult:
        results: list[PGresult] = self.wait(generators.execute(self.pgconn))
        if results[0].status == ExecStatus.FATAL_ERROR:
            raise psycopg.errors.error_from_result(results[0])
        return results[0]

    def begin(self) -> None:
        self.execute(f"{_BEGIN}; {_setting('SET LOCAL', _LIMITS)}" if self.is_pooled else _BEGIN)

    @property
    def is_healthy(self) -> bool:
        """Check for input, which a server sends to an idle connection only to close it."""
        if self.pgconn.transaction_status != TransactionStatus.IDLE:
            return False
        return not self._incoming.poll(0)

    @property
    def is_busy(self) -> bool:
        return self.pgconn.transaction_status == TransactionStatus.ACTIVE

    def skip_result(self, seconds: float) -> bool:
        """Wait for a result that nobody wants any more. Return False if it is still to come."""
        try:
            while self.is_busy:
                if self.pgconn.is_busy():
                    socket.wait_read(self.pgconn.socket, seconds)
                    self.pgconn.consume_input()
                else:
                    self.pgconn.get_result()
        except TimeoutError:
            return False
        except psycopg.OperationalError:
            pass  # the connection has been closed
        return True


class _GreenConnection(Connection):
    """Waits on gevent's event loop, and gives up on a server that stays silent."""

    def set_up(self, is_pooled: bool | None) -> None:
        self._is_unreplicated = False
        self.add_notice_handler(self._note_cancelled_wait)
        super().set_up(is_pooled)

    def _note_cancelled_wait(self, warning: psycopg.errors.Diagnostic) -> None:
        # If someone cancels a commit's wait for the standby, it succeeds, with only this warning.
        self._is_unreplicated |= warning.source_function == "SyncRepWaitForLSN"

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            wanted = next(gen)
            while True:
                wait = socket.wait_read if wanted == Wait.R else socket.wait_readwrite
                wait(self.pgconn.socket, SILENCE_SECONDS)
                wanted = gen.send(Ready(wanted))
        except StopIteration as done:
            if self._is_unreplicated:
                self.close()
                raise psycopg.OperationalError("the wait for the standby was cancelled") from None
            return done.value
        except TimeoutError:  # it stays open and busy, for `Writers` to keep or the pool to close
            raise psycopg.OperationalError(f"no answer in {SILENCE_SECONDS} seconds") from None


def _setting(command: str, settings: dict[str, Any]) -> str:
    return "; ".join(f"{command} {name} = '{value}'" for name, value in settings.items())
