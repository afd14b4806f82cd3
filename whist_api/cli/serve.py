"""Define `whist-api serve`, `migrate` and `spec`.

The rest of the package is imported inside the commands, because prometheus_client decides on
import whether to keep its metrics in files.
"""

import atexit
import gc
import multiprocessing
import os
import shutil
import socket
import sqlite3
import sys
import tempfile
from pathlib import Path

import click

# Memory that no slow or full disk can fail. A Mac has none, and uses its temporary folder.
_SHARED_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None
_WAL_RESET_ADVICE = (
    "This SQLite can, rarely, corrupt a file that several processes write to. "
    "Use one worker, PostgreSQL, or SQLite 3.51.3 or later."
)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--workers",
    default=1,
    show_default=True,
    type=click.IntRange(1, 256),
    help="Worker processes. Use one for each core.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database and serve the API. Settings come from WHIST_* variables."""
    gc.set_threshold(10_000)  # imports and requests make few cycles, so look for them less often
    if workers > 1:
        # This turns on prometheus_client's multiprocess mode.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = _folder_until_exit("whist-metrics-")
    from whist_api.bots.hard import cache
    from whist_api.core.commands import load_config
    from whist_api.runtime.logs import log
    from whist_api.server import Server

    config = load_config()
    _check_address(host, port)
    _migrate_in_a_child()
    if cache.folder() is None:  # the cache is how compiled code reaches the workers
        os.environ["NUMBA_CACHE_DIR"] = _folder_until_exit("whist-numba-")
    server = Server(config, host, port, workers, _SHARED_MEMORY)
    shares_sqlite = workers > 1 and not config.uses_postgresql
    if shares_sqlite and has_wal_reset_bug(sqlite3.sqlite_version_info):
        log.warning("sqlite unsafe", version=sqlite3.sqlite_version, advice=_WAL_RESET_ADVICE)
    server.run()


@click.command()
def migrate() -> None:
    """Bring the database up to date, without serving."""
    from whist_api.core.commands import migrated_database

    with migrated_database():
        click.echo("The database is up to date.")


@click.command()
def spec() -> None:
    """Print the OpenAPI document."""
    from whist_api.app import openapi_document

    click.echo(openapi_document(), nl=False)


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    """Check for https://sqlite.org/wal.html#walresetbug, which two older series also fixed."""
    fixed_in = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < fixed_in.get(version[:2], (3, 51, 3))


def _folder_until_exit(prefix: str) -> str:
    """Make a folder for the workers to share, which is deleted when the master exits."""
    folder, master = tempfile.mkdtemp(prefix=prefix, dir=_SHARED_MEMORY), os.getpid()
    atexit.register(lambda: shutil.rmtree(folder) if os.getpid() == master else None)
    return folder


def _check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise click.ClickException(f"Cannot listen on {host} port {port}: {cause}.") from None


def _migrate_in_a_child() -> None:
    """Keep psycopg out of the master, since workers inherit what it has loaded."""
    child = multiprocessing.get_context("fork").Process(target=_migrate_or_exit)
    child.start()
    child.join()
    if child.exitcode:
        sys.exit(1)


def _migrate_or_exit() -> None:
    from whist_api.core.commands import migrated_database

    try:
        with migrated_database():
            pass
    except click.ClickException as error:
        error.show()
        sys.exit(1)
