"""Handle a bot that fails, takes too long or must be stopped, for `arena` and `bot`."""

import json
import math
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import click

from whist_api.kit.failures import BotFailed, CannotLoad


@contextmanager
def reporting_bot_errors(as_json: bool) -> Iterator[None]:
    try:
        yield
    except CannotLoad as error:
        raise click.UsageError(str(error)) from None
    except BotFailed as failure:
        if as_json:
            click.echo(json.dumps({"error": asdict(failure)}))
        notes = getattr(failure, "__notes__", [])
        raise click.ClickException("\n\n".join([str(failure), *notes])) from None


@contextmanager
def exiting_on_sigterm() -> Iterator[None]:
    """Unwind as on Ctrl-C, so that the bots' processes are ended too."""
    before = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _checked_seconds(
    _context: click.Context, _option: click.Parameter, seconds: float | None
) -> float | None:
    if seconds is not None and math.isnan(seconds):  # which passes any range
        raise click.BadParameter("Give a number of seconds.")
    return seconds


time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(0, 86_400, min_open=True),
    callback=_checked_seconds,
    metavar="SECONDS",
    help="For each card. By default 10 for an exec: bot, and none for a Python function.",
)
