"""Define `whist-api matches`, with which the operator lists, reads and ends any match."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from whist_api.core.commands import command_context
from whist_api.core.context import Context, Registry
from whist_api.core.terminal import as_text, json_option, show, show_items
from whist_api.features.accounts.models import handle_of, is_bot
from whist_api.features.matches.models import MatchStatus, StoredMatch, status_of
from whist_api.features.matches.service import census
from whist_api.features.matches.service.access import MatchNotFound, load_match
from whist_api.features.matches.service.update import Change, update_match
from whist_api.rules import hosting, view
from whist_api.rules.reasons import Refused
from whist_api.rules.types import Json

_ROW = "{:24}  {:14}  {:10}  {:>8}  {}"


@click.group()
def matches() -> None:
    """List, show and abandon matches."""


@matches.command("list")
@click.option(
    "--status",
    type=click.Choice([status.value for status in MatchStatus]),
    help="Only matches with this status.",
)
@click.option(
    "--idle-minutes",
    type=click.IntRange(0),
    metavar="N",
    help="Only active matches that are known not to have changed for N minutes.",
)
@json_option
@click.pass_obj
def list_matches(
    registry: Registry, status: str | None, idle_minutes: int | None, as_json: bool
) -> None:
    """List every match, in the order of their ids."""
    with command_context(registry) as context:
        found = census.list_matches(context, MatchStatus(status) if status else None, idle_minutes)
        items = (_summary(stored) | {"idle_minutes": idle} for stored, idle in found)
        (show_items if as_json else _print_table)(items)


@matches.command("show")
@click.argument("match_id", metavar="ID")
@json_option
@click.pass_obj
def show_match(registry: Registry, match_id: str, as_json: bool) -> None:
    """Show a match as a spectator sees it."""
    with _opened(registry, match_id) as (_, stored):
        table = _summary(stored) | view.table_view(stored.table)
    for seat, player_id in stored.credentials.players.items():
        table["seats"][seat].update(handle=handle_of(player_id), bot=is_bot(player_id))
    if as_json:
        show(table, as_json)
        return
    names = "id status phase paused created_at ended_at key_id external_id tournament_id version"
    facts = {name: table[name] for name in (*names.split(), "hand_number", "score", "deadline")}
    seats = {seat: _occupant_text(who) for seat, who in table["seats"].items()}
    show({**facts, "waiting_for": ", ".join(table["waiting_for"]) or None, **seats}, as_json)


@matches.command()
@click.argument("match_id", metavar="ID")
@json_option
@click.pass_obj
def abandon(registry: Registry, match_id: str, as_json: bool) -> None:
    """End a match with no winner. A repeat changes nothing."""

    def change(stored: StoredMatch) -> Change:
        return Change(stored.with_match(hosting.abandon(stored.match)))

    with _opened(registry, match_id) as (context, stored):
        table = update_match(context, stored, change).stored.table
    show({"id": table.id, "status": status_of(table)}, as_json)


@contextmanager
def _opened(registry: Registry, match_id: str) -> Iterator[tuple[Context, StoredMatch]]:
    try:
        with command_context(registry) as context:
            yield context, load_match(context, match_id)
    except MatchNotFound:
        raise click.ClickException("No match has that id. See: whist-api matches list") from None
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from None


def _summary(stored: StoredMatch) -> Json:
    table = stored.table
    return {
        "id": table.id,
        "status": status_of(table),
        "phase": table.phase,
        "created_at": view.timestamp(table.created_at),
        "key_id": stored.credentials.key_id,
        "external_id": stored.external_id,
        "tournament_id": table.organiser_id,
        "seats": stored.named_seats(for_key=False),
    }


def _print_table(items: Iterable[Json]) -> None:
    click.echo(_ROW.format("ID", "PHASE", "CREATED", "IDLE MIN", "SEATS"))
    for item in items:
        idle = "-" if item["idle_minutes"] is None else item["idle_minutes"]
        names = as_text(", ".join(seat["name"] for seat in item["seats"].values()))
        click.echo(_ROW.format(item["id"], item["phase"], item["created_at"][:10], idle, names))


def _occupant_text(who: Json) -> str:
    kind = "bot" if who["bot"] else who["controller"]
    return f"{who['name']} ({kind}) {who['handle'] or ''}".rstrip()
