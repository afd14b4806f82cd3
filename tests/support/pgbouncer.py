"""A real PgBouncer, with fewer sessions than its clients have connections."""

from contextlib import contextmanager

from tests.support.programs import UNPRIVILEGED, find_program, listening
from tests.support.server import free_port

_CONFIG = """
[databases]
* = host=127.0.0.1 port={database_port} user=whist
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = 5
server_round_robin = 1
"""


@contextmanager
def pgbouncer(postgres, mode="transaction"):
    """Gives its port."""
    port = free_port()
    config = postgres.folder / f"pgbouncer-{port}.ini"
    config.write_text(_CONFIG.format(port=port, database_port=postgres.port, mode=mode))
    command = [find_program("pgbouncer"), config]
    with listening(command, port, config.with_suffix(".log"), user=UNPRIVILEGED):
        yield port


def log_of(postgres, port):
    return (postgres.folder / f"pgbouncer-{port}.log").read_text()
