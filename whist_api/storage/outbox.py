"""Webhooks that have yet to be delivered."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import BigInteger, Text, bindparam, delete, func, insert, literal, select, update

from whist_api.rules.types import Millis
from whist_api.storage.database import Database, Write, bind
from whist_api.storage.keys import EVENTS
from whist_api.storage.tables import api_keys, webhooks


class Webhook(NamedTuple):
    id: str
    key_id: str
    body: str
    attempts: int
    url: str
    secret: str


_HAS_RECEIVER = api_keys.c.webhook_url.is_not(None)
_INSERT = (
    insert(webhooks)
    .inline()
    .from_select(
        ["id", "key_id", "body", "attempts", "due_at"],
        select(
            bindparam("webhooks_id", type_=Text),
            api_keys.c.id,
            bindparam("webhooks_body", type_=Text),
            literal(0),
            bindparam("webhooks_due_at", type_=BigInteger),
        ).where(
            api_keys.c.id == bindparam("webhooks_key_id"),
            _HAS_RECEIVER,
            EVENTS.contains(bindparam("webhooks_type", type_=Text)),
        ),
    )
)
_DUE = (
    select(
        *(webhooks.c.id, webhooks.c.key_id, webhooks.c.body, webhooks.c.attempts),
        *(api_keys.c.webhook_url, api_keys.c.webhook_secret),
    )
    .join(api_keys)
    .where(webhooks.c.due_at <= bindparam("now"), _HAS_RECEIVER)
    .where(webhooks.c.key_id.not_in(bindparam("busy", expanding=True)))
    .order_by(webhooks.c.due_at)
    .limit(bindparam("limit"))
)
_DELETE = delete(webhooks).where(webhooks.c.id == bindparam("webhooks_id"))


def insert_webhook(webhook_id: str, key_id: str, kind: str, body: str, now: Millis) -> Write:
    """The write that queues a webhook, if the key has a receiver that takes its kind."""
    return bind(_INSERT, id=webhook_id, key_id=key_id, type=kind, body=body, due_at=now)


def list_due(
    database: Database, now: Millis, busy_keys: Collection[str], limit: int
) -> list[Webhook]:
    return [Webhook(*row) for row in database.read(_DUE, now=now, busy=[*busy_keys], limit=limit)]


def claim(database: Database, ids: Collection[str], now: Millis, until: Millis) -> set[str]:
    """Take those that nobody else has taken. They fall due again if the taker dies."""
    statement = update(webhooks).where(webhooks.c.id.in_(ids), webhooks.c.due_at <= now)
    return {
        row.id for row in database.execute(statement.values(due_at=until).returning(webhooks.c.id))
    }


def postpone(database: Database, webhook: Webhook, until: Millis) -> None:
    statement = update(webhooks).where(webhooks.c.id == webhook.id)
    database.execute(statement.values(attempts=webhook.attempts + 1, due_at=until))


def delete_webhook(database: Database, webhook: Webhook) -> None:
    database.write(bind(_DELETE, id=webhook.id))


def count_backlog(database: Database) -> int:
    return int(database.read(select(func.count()).select_from(webhooks))[0][0])
