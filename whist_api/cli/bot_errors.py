"""How `arena` and `bot` report a bot that cannot be loaded or gives no legal card."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import click

from whist_api.kit.user_bot import BotFailed, CannotLoad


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
