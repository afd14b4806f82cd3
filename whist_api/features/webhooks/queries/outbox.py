"""Read and write the outbox. No statement here reads the whole of a long queue."""

import time
from collections.abc import Collection, Iterator, Mapping

from sqlalchemy import (
    BigInteger,
    Connection,
    Integer,
    Text,
    bindparam,
    case,
    delete,
    func,
    insert,
    literal,
    select,
    tuple_,
    update,
)

from whist_api.db.database import Database
from whist_api.db.writes import Prepared, Write
from whist_api.features.accounts.queries import WEBHOOK_EVENTS
from whist_api.features.accounts.tables import api_keys
from whist_api.features.webhooks.models import Receiver, Webhook
from whist_api.features.webhooks.tables import webhooks
from whist_api.rules.types import Millis

MAX_COUNTED = 100_000
_PAGE = 200
_SKIP = 10_000
_SEARCHED = 2000
_PAUSE_SECONDS = 0.01


_HAS_RECEIVER = api_keys.c.webhook_url.is_not(None)
_NOW = bindparam("now", type_=BigInteger)
_READY_AT = _NOW + api_keys.c.turn_notice_after * bindparam("millis_a_second", type_=Integer)
_INSERT = (
    insert(webhooks)
    .inline()
    .from_select(
        ["id", "key_id", "body", "attempts", "due_at", "ready_at"],
        select(
            bindparam("webhook_id", type_=Text),
            api_keys.c.id,
            bindparam("text", type_=Text),
            literal(0),
            _READY_AT.label("due_at"),
            _READY_AT.label("ready_at"),
        ).where(
            api_keys.c.id == bindparam("key"),
            _HAS_RECEIVER,
            WEBHOOK_EVENTS.contains(bindparam("type", type_=Text)),
        ),
    )
)
_FIRST_DUE_AT = (
    select(webhooks.c.due_at)
    .where(webhooks.c.key_id == api_keys.c.id)
    .order_by(webhooks.c.due_at)
    .limit(1)
    .scalar_subquery()
)
_RECEIVERS_DUE = select(
    api_keys.c.id,
    api_keys.c.webhook_url,
    api_keys.c.webhook_slowdowns,
    api_keys.c.turn_notice_after,
    api_keys.c.webhook_secret,
    case((api_keys.c.old_webhook_secret_ends_at > _NOW, api_keys.c.old_webhook_secret)),
).where(
    _HAS_RECEIVER,
    api_keys.c.webhook_disabled_at.is_(None),
    api_keys.c.webhook_paused_until <= _NOW,
    _NOW >= _FIRST_DUE_AT,
)
_OF_KEY = webhooks.c.key_id == bindparam("key_id")
_LATEST_FIRST = (
    select(webhooks.c.ready_at, webhooks.c.id)
    .where(_OF_KEY)
    .where(
        tuple_(webhooks.c.ready_at, webhooks.c.id)
        < tuple_(bindparam("ready_at", type_=BigInteger), bindparam("id", type_=Text))
    )
    .order_by(webhooks.c.ready_at.desc(), webhooks.c.id.desc())
)


def insert_webhook(
    webhook_id: str, key_id: str, kind: str, body: str, now: Millis, may_wait: bool
) -> Write:
    """Return the write that queues a webhook, if the key has a receiver that takes its kind.

    One that `may_wait` is held back for the key's `turn_notice_after`.
    """
    params = {"webhook_id": webhook_id, "key": key_id, "type": kind, "text": body, "now": now}
    return Prepared(_INSERT, {**params, "millis_a_second": 1000 if may_wait else 0})


def list_due(
    database: Database, now: Millis, in_flight: Mapping[str, int], limit: int
) -> list[Webhook]:
    """List each key's longest due: up to `limit`, less the number that it has in flight.

    The limit is one for a receiver that was last found overloaded.
    """
    due = []
    for key_id, url, slowdowns, delay, *secrets in database.read_prepared(_RECEIVERS_DUE, now=now):
        receiver = Receiver(url, tuple(filter(None, secrets)), slowdowns, delay)
        if (room := (1 if slowdowns else limit) - in_flight.get(key_id, 0)) > 0:
            query = select(webhooks.c.id, webhooks.c.key_id, webhooks.c.body, webhooks.c.attempts)
            query = query.where(_OF_KEY, webhooks.c.due_at <= now).order_by(webhooks.c.due_at)
            rows = database.read(query.limit(room), key_id=key_id)
            due += [Webhook._make([*row, receiver]) for row in rows]
    return due


def claim(tx: Connection, ids: Collection[str], now: Millis, until: Millis) -> set[str]:
    """Take those that nobody else has taken. They fall due again if the taker dies."""
    unclaimed = update(webhooks).where(webhooks.c.id.in_(ids), webhooks.c.due_at <= now)
    return {*tx.scalars(unclaimed.values(due_at=until).returning(webhooks.c.id))}


def postpone(tx: Connection, due_times: Mapping[str, Millis]) -> None:
    statement = update(webhooks).where(webhooks.c.id == bindparam("webhook_id"))
    rows = [{"webhook_id": key, "due_at": due_at} for key, due_at in due_times.items()]
    if rows:
        tx.execute(statement.values(attempts=webhooks.c.attempts + 1), rows)


def delete_webhooks(tx: Connection, ids: Collection[str]) -> int:
    """Delete the webhooks, and return how many of them were still there."""
    return tx.execute(delete(webhooks).where(webhooks.c.id.in_(ids))).rowcount if ids else 0


def list_backlogs(database: Database) -> dict[str, bool]:
    """Map each key that has anything queued to whether it still has a receiver."""
    query = select(api_keys.c.id, _HAS_RECEIVER).where(_FIRST_DUE_AT.is_not(None))
    return {key_id: bool(has_receiver) for key_id, has_receiver in database.read(query)}


def pages_beyond(database: Database, key_id: str, latest: int) -> Iterator[dict[str, str]]:
    """Yield the bodies, by id, of all but a key's `latest` webhooks, pausing between pages."""
    place = {"ready_at": 2**62, "id": ""}
    for skipped in range(0, latest, _SKIP):
        last = _LATEST_FIRST.offset(min(_SKIP, latest - skipped) - 1).limit(1)
        if not (rows := database.read(last, key_id=key_id, **place)):
            return
        place = rows[0]._asdict()
        time.sleep(_PAUSE_SECONDS)
    page = _LATEST_FIRST.add_columns(webhooks.c.body).limit(_PAGE)
    while rows := database.read(page, key_id=key_id, **place):
        yield {row.id: row.body for row in rows}
        place = {"ready_at": rows[-1].ready_at, "id": rows[-1].id}
        time.sleep(_PAUSE_SECONDS)


def pages_containing(database: Database, text: str) -> Iterator[dict[str, str]]:
    """Yield the bodies, by id, of every key's webhooks that hold `text`, pausing between pages."""
    after: str | None = ""
    while after is not None:
        rest = select(webhooks.c.id).where(webhooks.c.id > after).order_by(webhooks.c.id)
        ends = database.read(rest.offset(_SEARCHED - 1).limit(1))
        after = ends[0].id if ends else None
        page = rest.where(webhooks.c.id <= after) if after else rest
        found = page.add_columns(webhooks.c.body).where(webhooks.c.body.contains(text))
        if rows := database.read(found):
            yield {row.id: row.body for row in rows}
        if after:
            time.sleep(_PAUSE_SECONDS)


def replace_bodies(tx: Connection, bodies: Mapping[str, str]) -> None:
    if rows := [{"webhook_id": key, "body": body} for key, body in bodies.items()]:
        tx.execute(update(webhooks).where(webhooks.c.id == bindparam("webhook_id")), rows)


def drop_backlog(database: Database, key_id: str) -> None:
    for page in pages_beyond(database, key_id, 0):
        with database.transaction() as tx:
            delete_webhooks(tx, page.keys())


def count_backlog(database: Database, now: Millis) -> int:
    """Count the queued webhooks, up to MAX_COUNTED, but for turn notices that are held back."""
    ready = select(webhooks.c.key_id).where(webhooks.c.ready_at <= now)
    counted = ready.limit(MAX_COUNTED).subquery()
    return int(database.read(select(func.count()).select_from(counted))[0][0])
