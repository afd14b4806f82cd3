"""Define `whist-api keys webhook`, which says where a key's webhooks go."""

import click

from whist_api.core.commands import existing_database
from whist_api.core.terminal import json_option, show
from whist_api.core.tokens import new_webhook_secret
from whist_api.features.accounts.commands import NO_LIVE_KEY, check_url, events_option
from whist_api.features.accounts.queries import update_live_key
from whist_api.features.webhooks import queries


@click.command()
@click.argument("key_id", metavar="ID")
@click.argument("url", required=False, callback=check_url)
@click.option("--off", is_flag=True, help="Stop sending webhooks, and drop those still queued.")
@events_option
@json_option
def webhook(key_id: str, url: str | None, off: bool, events: list[str], as_json: bool) -> None:
    """Send a key's webhooks to URL, signed with a new secret."""
    if off == (url is not None):
        raise click.UsageError("Give either a URL or --off.")
    receiver = {"webhook_url": url, "webhook_secret": new_webhook_secret() if url else None}
    with existing_database() as database:
        with database.transaction() as tx:
            if not update_live_key(tx, key_id, **receiver, webhook_events=" ".join(events)):
                raise click.ClickException(NO_LIVE_KEY)
        if off:
            queries.drop_backlog(database, key_id)
    show({"id": key_id, **receiver}, as_json)
