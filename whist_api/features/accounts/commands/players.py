"""Define `whist-api players`, with which the operator finds and moderates any player."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from whist_api.core.commands import command_context
from whist_api.core.context import Context, Registry
from whist_api.core.terminal import as_text, json_option, show, show_items
from whist_api.core.tokens import is_id
from whist_api.features.accounts.models import Player
from whist_api.features.accounts.queries import find_players
from whist_api.features.accounts.schemas import MAX_NAME_LENGTH
from whist_api.features.accounts.service import handles
from whist_api.features.accounts.service.players import delete_player, edit_player, search_players
from whist_api.rules.names import clean_name
from whist_api.rules.reasons import Refused
from whist_api.rules.types import Json

_ROW = "{:10}  {:24}  {:22}  {}"


def _name(_context: click.Context, _parameter: click.Parameter, name: str) -> str | None:
    if len(name) > MAX_NAME_LENGTH:
        raise click.BadParameter(f"Give up to {MAX_NAME_LENGTH} characters.")
    return clean_name(name)


@click.group()
def players() -> None:
    """Find, rename, suspend and delete players."""


@players.command()
@click.argument("text")
@json_option
@click.pass_obj
def find(registry: Registry, text: str, as_json: bool) -> None:
    """List the players with TEXT in their name, or as their handle, id or external id."""
    with command_context(registry) as context:
        handles.index_handles(context)
        items = map(_described, search_players(context, text))
        (show_items if as_json else _print_table)(items)


@players.command()
@click.argument("handle")
@click.argument("name", callback=_name)
@click.option(
    "--lock/--no-lock",
    default=True,
    show_default=True,
    help="Whether the player is kept from changing it.",
)
@json_option
@click.pass_obj
def rename(registry: Registry, handle: str, name: str | None, lock: bool, as_json: bool) -> None:
    """Rename a player, at their live tables too. An empty NAME leaves them with none."""
    _edit(registry, handle, as_json, name=name, name_locked=lock)


@players.command()
@click.argument("handle")
@json_option
@click.pass_obj
def suspend(registry: Registry, handle: str, as_json: bool) -> None:
    """Take a player out of every live table and tournament, and keep them out."""
    _edit(registry, handle, as_json, suspended=True)


@players.command()
@click.argument("handle")
@json_option
@click.pass_obj
def restore(registry: Registry, handle: str, as_json: bool) -> None:
    """Let a suspended player play again."""
    _edit(registry, handle, as_json, suspended=False)


@players.command()
@click.argument("handle")
@json_option
@click.pass_obj
def delete(registry: Registry, handle: str, as_json: bool) -> None:
    """Delete a player and their data, for good."""
    with _opened(registry, handle) as (context, player):
        delete_player(context, player)
    show({"handle": player.handle, "deleted": True}, as_json)


def _edit(registry: Registry, handle: str, as_json: bool, **changes: object) -> None:
    with _opened(registry, handle) as (context, player):
        edited = edit_player(context, player, changes)
    show(_described(edited), as_json)


@contextmanager
def _opened(registry: Registry, handle: str) -> Iterator[tuple[Context, Player]]:
    """Find the one player with this handle. An id serves too, should two share a handle."""
    with command_context(registry) as context:
        handles.index_handles(context)
        by_id = find_players(context.database, [handle]) if is_id(handle) else []
        found = by_id or handles.find_by_handle(context, handle)
        if not found:
            raise click.ClickException("No player has that handle. See: whist-api players find")
        if len(found) > 1:
            ids = ", ".join(player.id for player in found)
            raise click.ClickException(f"Two players have that handle. Give one's id: {ids}")
        try:
            yield context, found[0]
        except Refused as refusal:
            raise click.ClickException(str(refusal)) from None


def _described(player: Player) -> Json:
    names = ("handle", "id", "name", "bot", "key_id", "external_id", "suspended", "name_locked")
    return {name: getattr(player, name) for name in names}


def _print_table(items: Iterable[Json]) -> None:
    click.echo(_ROW.format("HANDLE", "KEY", "STATE", "NAME"))
    for item in items:
        state = ", ".join(flag for flag in ("bot", "suspended", "name_locked") if item[flag])
        cells = (item["handle"], item["key_id"], state, item["name"])
        click.echo(_ROW.format(*(as_text(cell or "-") for cell in cells)))
