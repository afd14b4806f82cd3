"""Define `whist-api keys webhook`, which says where and when a key's webhooks go."""

import click
from click.core import ParameterSource

from whist_api.core.commands import existing_database
from whist_api.core.terminal import json_option, show
from whist_api.core.tokens import new_webhook_secret
from whist_api.features.accounts.commands.keys import (
    NO_LIVE_KEY,
    check_url,
    events_option,
    turn_notice_option,
)
from whist_api.features.accounts.queries import list_keys, update_live_key
from whist_api.features.webhooks.queries import outbox, receivers
from whist_api.rules.types import Json
from whist_api.runtime.clock import system_time


@click.command()
@click.argument("key_id", metavar="ID")
@click.argument("url", required=False, callback=check_url)
@click.option("--off", is_flag=True, help="Stop sending webhooks, and drop those still queued.")
@click.option("--on", is_flag=True, help="Resume sending, after a 410 or a Retry-After.")
@click.option(
    "--grace",
    type=click.IntRange(0, 30 * 24 * 3600),
    default=24 * 3600,
    metavar="SECONDS",
    help="With a URL, also sign with the old secret for this long.  [default: a day]",
)
@events_option
@turn_notice_option
@json_option
def webhook(
    key_id: str,
    url: str | None,
    off: bool,
    on: bool,
    grace: int,
    events: list[str],
    turn_notice_after: int | None,
    as_json: bool,
) -> None:
    """Send a key's webhooks to URL, signed with a new secret.

    With no URL, the key keeps its receiver and its secret, and only the options given change.
    """
    if off and (url or on):
        raise click.UsageError("--off cannot go with a URL or --on.")
    secret = new_webhook_secret() if url else None
    changes: Json = {}
    if url and secret:
        changes |= receivers.replaced(url, secret, system_time() + 1000 * grace if grace else None)
    elif off or on:
        changes |= receivers.REMOVED if off else receivers.ENABLED
    if url or off or _was_given("events"):
        changes["webhook_events"] = " ".join(events)
    if turn_notice_after is not None:
        changes["turn_notice_after"] = turn_notice_after
    if not changes:
        raise click.UsageError("Give a URL, --off, --on, --events or --turn-notice-after.")

    with existing_database() as database:
        key = next((key for key in list_keys(database) if key.id == key_id), None)
        if key and not (key.revoked_at or key.webhook_url or url or off):
            raise click.ClickException("That key has no webhook URL. Give one.")
        with database.transaction() as tx:
            if not (key and update_live_key(tx, key_id, **changes)):
                raise click.ClickException(NO_LIVE_KEY)
        if off:
            outbox.drop_backlog(database, key_id)
    url = None if off else url or key.webhook_url
    show({"id": key_id, "webhook_url": url, "webhook_secret": secret}, as_json)


def _was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is not ParameterSource.DEFAULT
