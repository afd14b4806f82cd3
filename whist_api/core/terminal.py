"""Print a command's result, as text for people or as JSON for scripts."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import click

from whist_api.rules.types import Json

json_option: Callable[[Any], Any] = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON."
)


def show(values: Json, as_json: bool) -> None:
    """Print one JSON object, or a line for each value that is not None."""
    if as_json:
        click.echo(json.dumps(values))
        return
    width = max(14, *map(len, values)) + 2
    for name, value in values.items():
        if value is not None:
            click.echo(f"{name + ':':{width}}{as_text(value)}")


def show_items(items: Iterable[Json]) -> None:
    """Print a JSON list an item at a time, since a million would not fit in memory."""
    click.echo('{"items": [', nl=False)
    for number, item in enumerate(items):
        click.echo((", " if number else "") + json.dumps(item), nl=False)
    click.echo("]}")


def as_text(value: object) -> str:
    """Put a value on one line, with control characters escaped, so that no terminal obeys them."""
    if isinstance(value, dict):
        value = ", ".join(f"{name} {part}" for name, part in value.items())
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(value))
