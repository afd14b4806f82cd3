"""Change a key's receiver, and record how it has been responding."""

from sqlalchemy import Connection, Update, case, update

from whist_api.features.accounts.tables import api_keys
from whist_api.features.webhooks.models import Webhook
from whist_api.rules.types import Json, Millis

# The values that give a receiver a fresh start.
ENABLED: Json = {"webhook_disabled_at": None, "webhook_slowdowns": 0, "webhook_paused_until": 0}
REMOVED: Json = {**ENABLED, "webhook_url": None, "webhook_secret": None, "old_webhook_secret": None}


def replaced(url: str, secret: str, old_secret_ends_at: Millis | None) -> Json:
    """Return the values that set a key's receiver, and keep its old secret until some time."""
    return {
        **ENABLED,
        "webhook_url": url,
        "webhook_secret": secret,
        "old_webhook_secret": api_keys.c.webhook_secret if old_secret_ends_at else None,
        "old_webhook_secret_ends_at": old_secret_ends_at,
    }


def disable(tx: Connection, sent: Webhook, now: Millis) -> bool:
    """Disable the receiver of a webhook, and return False if that had been done."""
    statement = _update_receiver_of(sent).filter_by(webhook_disabled_at=None)
    return tx.execute(statement.values(webhook_disabled_at=now)).rowcount > 0


def slow_down(tx: Connection, sent: Webhook, until: Millis) -> None:
    paused_until = api_keys.c.webhook_paused_until
    # Counted from what the sender knew, so that attempts which fail together count once.
    statement = _update_receiver_of(sent).values(
        webhook_slowdowns=sent.receiver.slowdowns + 1,
        webhook_paused_until=case((paused_until < until, until), else_=paused_until),
    )
    tx.execute(statement)


def speed_up(tx: Connection, sent: Webhook) -> None:
    tx.execute(_update_receiver_of(sent).values(webhook_slowdowns=0))


def _update_receiver_of(sent: Webhook) -> Update:
    # The operator may have given the key another receiver since.
    return update(api_keys).filter_by(id=sent.key_id, webhook_url=sent.receiver.url)
