"""Define `whist-api reports`, with which the operator reads what players have reported."""

from collections.abc import Iterable, Iterator

import click

from whist_api.core.commands import command_context
from whist_api.core.context import Context, Registry
from whist_api.core.terminal import as_text, json_option, show_items
from whist_api.features.accounts.service.handles import find_by_handle
from whist_api.features.people.schemas.reports import reports_json
from whist_api.features.people.service.reports import pages_of_reports
from whist_api.rules.types import Json

_ROW = "{:16}  {:10}  {:8}  {:10}  {:24}  {}"


@click.group()
def reports() -> None:
    """Read players' reports."""


@reports.command("list")
@click.option("--handle", metavar="HANDLE", help="Only the reports about this player.")
@json_option
@click.pass_obj
def list_reports(registry: Registry, handle: str | None, as_json: bool) -> None:
    """List the reports of every platform, the latest first."""
    with command_context(registry) as context:
        about = {} if handle is None else {"player_id": _player_id(context, handle)}
        (show_items if as_json else _print_table)(_items(context, **about))


def _player_id(context: Context, handle: str) -> str:
    for player in find_by_handle(context, handle):
        return player.id
    raise click.ClickException("No player has that handle. See: whist-api players find")


def _items(context: Context, **columns: str) -> Iterator[Json]:
    for page in pages_of_reports(context, **columns):
        for report, item in zip(page, reports_json(context, page), strict=True):
            yield item | {"key_id": report.key_id}


def _print_table(items: Iterable[Json]) -> None:
    click.echo(_ROW.format("SENT (UTC)", "ABOUT", "REASON", "FROM", "MATCH", "NAME THEN"))
    for item in items:
        sent = item["created_at"][:16].replace("T", " ")
        reporter = item["reporter"]["handle"] if item["reporter"] else "-"
        match_id, name = item["match_id"] or "-", as_text(item["name"] or "-")
        click.echo(_ROW.format(sent, item["handle"], item["reason"], reporter, match_id, name))
