"""`whist-api serve`: check the settings, migrate, and run gunicorn."""

import multiprocessing
import socket
import sqlite3
import sys

import click

from whist_api import bots
from whist_api.cli.database import configured, migrated_database
from whist_api.config import BadSetting
from whist_api.i18n import load_languages
from whist_api.logs import log
from whist_api.server import Server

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
    config = configured()
    try:
        load_languages(config.languages, config.locale_dir)  # the workers inherit them
    except BadSetting as fault:
        raise click.ClickException(str(fault)) from None
    _check_address(host, port)
    _migrate_in_a_child()
    bots.warm_up()
    server = Server(config, host, port, workers)
    if (
        workers > 1
        and not config.uses_postgresql
        and has_wal_reset_bug(sqlite3.sqlite_version_info)
    ):
        log.warning("sqlite unsafe", version=sqlite3.sqlite_version, advice=_WAL_RESET_ADVICE)
    server.run()


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    """https://sqlite.org/wal.html#walresetbug, whose mend was also put into two older series."""
    mended_in = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < mended_in.get(version[:2], (3, 51, 3))


def _check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise click.ClickException(f"Cannot listen on {host} port {port}: {cause}.") from None


def _migrate_in_a_child() -> None:
    """The master must never load psycopg, since workers inherit what it has loaded."""
    child = multiprocessing.get_context("fork").Process(target=_migrate)
    child.start()
    child.join()
    if child.exitcode:
        sys.exit(1)


def _migrate() -> None:
    try:
        with migrated_database():
            pass
    except click.ClickException as fault:
        fault.show()
        sys.exit(1)
