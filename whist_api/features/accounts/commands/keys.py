"""Define `whist-api keys`, which manages the API keys of platforms."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import click
from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from whist_api.core.commands import existing_database, migrated_database
from whist_api.core.context import Registry
from whist_api.core.terminal import json_option, show
from whist_api.core.tokens import TokenFactory, TokenKind, digest, new_id, new_webhook_secret
from whist_api.db.notices import REVOKED, Notice
from whist_api.features.accounts import queries
from whist_api.features.accounts.models import DEFAULT_WEBHOOK_EVENTS, ApiKey
from whist_api.rules.types import Json
from whist_api.rules.view import timestamp
from whist_api.runtime.clock import system_time


def check_url(_context: click.Context, _parameter: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = parse_url(url)
    except LocationParseError:
        parts = None
    if not parts or parts.scheme not in ("http", "https") or not parts.host or parts.auth:
        raise click.BadParameter("Give an http:// or https:// URL, with no password in it.")
    return parts.url


def _name(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    if not (name.isprintable() and 1 <= len(name) <= 100):
        raise click.BadParameter("Give 1 to 100 printable characters.")
    return name


def _events(context: click.Context, _parameter: click.Parameter, given: Sequence[str]) -> list[str]:
    names = [name for option in given for name in option.replace(",", " ").split()]
    known = context.obj.webhook_types
    if given and not (names and known.keys() >= {*names}):
        raise click.BadParameter(f"Give some of {', '.join(known)}.")
    return [*dict.fromkeys(names or DEFAULT_WEBHOOK_EVENTS)]


events_option: Callable[[Any], Any] = click.option(
    "--events",
    multiple=True,
    callback=_events,
    help="The webhooks to send, with commas between them.  "
    f"[default: {','.join(DEFAULT_WEBHOOK_EVENTS)}]",
)
turn_notice_option: Callable[[Any], Any] = click.option(
    "--turn-notice-after",
    type=click.IntRange(0, 24 * 3600),
    metavar="SECONDS",
    help="Send seat.must_act only if the seat is still waited for after this long. "
    "With 0, as for a new key, every turn is sent at once.",
)
_CREATES_PLAYERS = "Let only the key create players, and not its players' tokens."
NO_LIVE_KEY = "No live key has that id. See: whist-api keys list"


@click.group()
def keys() -> None:
    """Manage API keys."""


@keys.command()
@click.argument("name", default="unnamed", callback=_name)
@click.option("--webhook-url", callback=check_url, help="Where to send this key's webhooks.")
@events_option
@turn_notice_option
@click.option("--key-creates-players", is_flag=True, help=_CREATES_PLAYERS)
@json_option
def create(
    name: str,
    webhook_url: str | None,
    events: list[str],
    turn_notice_after: int | None,
    key_creates_players: bool,
    as_json: bool,
) -> None:
    """Create a key. It is shown only this once."""
    key = ApiKey(
        new_id(),
        name,
        webhook_url,
        system_time(),
        None,
        events,
        key_creates_players=key_creates_players,
        turn_notice_after=turn_notice_after or 0,
    )
    token = TokenFactory().token(TokenKind.KEY)
    secret = new_webhook_secret() if webhook_url else None
    with migrated_database() as database, database.transaction() as tx:
        queries.insert_key(tx, key, digest(token), secret)
    shown = {"id": key.id, "name": name, "key": token}
    show({**shown, "webhook_url": webhook_url, "webhook_secret": secret}, as_json)


@keys.command("set")
@click.argument("key_id", metavar="ID")
@click.option("--key-creates-players/--no-key-creates-players", default=None, help=_CREATES_PLAYERS)
@turn_notice_option
@json_option
def set_options(key_id: str, as_json: bool, **options: object) -> None:
    """Change a key's options. Those that are not given stay as they are."""
    given = {name: value for name, value in options.items() if value is not None}
    if not given:
        raise click.UsageError("Give an option to change.")
    with existing_database() as database, database.transaction() as tx:
        if not queries.update_live_key(tx, key_id, **given):
            raise click.ClickException(NO_LIVE_KEY)
    show({"id": key_id, **given}, as_json)


@keys.command("list")
@json_option
def list_keys(as_json: bool) -> None:
    """List the keys, without their secrets."""
    with existing_database() as database:
        found = [_described(key) for key in queries.list_keys(database)]
    if as_json:
        click.echo(json.dumps(found))
        return
    for key in found:
        state = "revoked" if key["revoked_at"] else "live   "
        line = f"{key['id']}  {state}  {key['created_at'][:10]}  {key['name']}"
        click.echo(f"{line}  {_receiver(key)}".rstrip())
    if not found:
        click.echo("There are no keys yet.", err=True)


@keys.command()
@click.argument("key_id", metavar="ID")
@click.option(
    "--grace",
    type=click.IntRange(0, 30 * 24 * 3600),
    default=0,
    metavar="SECONDS",
    help="Keep the old key working this long. By default it dies at once.",
)
@json_option
def rotate(key_id: str, grace: int, as_json: bool) -> None:
    """Replace a key with a new one, which has the same players and matches."""
    token = TokenFactory().token(TokenKind.KEY)
    # With no grace, it must also be dead for a server whose clock is behind this one.
    old_ends_at = system_time() + 1000 * grace if grace else 0
    with existing_database() as database, database.transaction(Notice(REVOKED, key_id)) as tx:
        if not queries.rotate_key(tx, key_id, digest(token), old_ends_at):
            raise click.ClickException(NO_LIVE_KEY)
    show({"id": key_id, "key": token}, as_json)


@keys.command()
@click.argument("key_id", metavar="ID")
@click.pass_obj
def revoke(registry: Registry, key_id: str) -> None:
    """Revoke a key at once. Its matches stay playable with their own tokens."""
    with existing_database() as database:
        with database.transaction(Notice(REVOKED, key_id)) as tx:
            if not queries.revoke_key(tx, key_id, system_time()):
                raise click.ClickException("No key has that id. See: whist-api keys list")
        for clean_up in registry.on_key_revocation:
            clean_up(database, key_id)
    click.echo(f"Revoked {key_id}.")


def _described(key: ApiKey) -> Json:
    times = {"revoked_at": key.revoked_at, "webhook_disabled_at": key.webhook_disabled_at}
    shown = {name: timestamp(time) if time else None for name, time in times.items()}
    return key._asdict() | {"created_at": timestamp(key.created_at), **shown}


def _receiver(key: Json) -> str:
    if disabled_at := key["webhook_disabled_at"]:
        return f"{key['webhook_url']}  (disabled by a 410 on {disabled_at[:10]})"
    return key["webhook_url"] or ""
