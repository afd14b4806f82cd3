"""Read and write the outbox. No statement here costs more for a longer queue."""

import time
from collections.abc import Collection, Iterator, Mapping

from sqlalchemy import (
    BigInteger,
    Connection,
    Text,
    bindparam,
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
from whist_api.features.matches.models import MatchStatus
from whist_api.features.matches.tables import listings
from whist_api.features.webhooks.models import Webhook
from whist_api.features.webhooks.tables import webhooks
from whist_api.rules.types import Millis

MAX_COUNTED = 100_000
_PAGE = 200
_SKIP = 10_000
_PAUSE_SECONDS = 0.01


_HAS_RECEIVER = api_keys.c.webhook_url.is_not(None)
_INSERT = (
    insert(webhooks)
    .inline()
    .from_select(
        ["id", "key_id", "body", "attempts", "due_at"],
        select(
            bindparam("webhook_id", type_=Text),
            api_keys.c.id,
            bindparam("text", type_=Text),
            literal(0),
            bindparam("now", type_=BigInteger),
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
_RECEIVERS_DUE = select(api_keys.c.id, api_keys.c.webhook_url, api_keys.c.webhook_secret).where(
    _HAS_RECEIVER, bindparam("now", type_=BigInteger) >= _FIRST_DUE_AT
)
_OF_KEY = webhooks.c.key_id == bindparam("key_id")
_LATEST_FIRST = (
    select(webhooks.c.due_at, webhooks.c.id)
    .where(_OF_KEY)
    .where(
        tuple_(webhooks.c.due_at, webhooks.c.id)
        < tuple_(bindparam("due_at", type_=BigInteger), bindparam("id", type_=Text))
    )
    .order_by(webhooks.c.due_at.desc(), webhooks.c.id.desc())
)


def insert_webhook(webhook_id: str, key_id: str, kind: str, body: str, now: Millis) -> Write:
    """Return the write that queues a webhook, if the key has a receiver that takes its kind."""
    params = {"webhook_id": webhook_id, "key": key_id, "type": kind, "text": body, "now": now}
    return Prepared(_INSERT, params)


def list_due(
    database: Database, now: Millis, in_flight: Mapping[str, int], limit: int
) -> list[Webhook]:
    """List each key's longest due: up to `limit`, less the number that it has in flight."""
    due = []
    for key_id, url, secret in database.read_prepared(_RECEIVERS_DUE, now=now):
        if (room := limit - in_flight.get(key_id, 0)) > 0:
            query = select(webhooks.c.id, webhooks.c.key_id, webhooks.c.body, webhooks.c.attempts)
            query = query.where(_OF_KEY, webhooks.c.due_at <= now).order_by(webhooks.c.due_at)
            rows = database.read(query.limit(room), key_id=key_id)
            due += [Webhook._make([*row, url, secret]) for row in rows]
    return due


def claim(tx: Connection, ids: Collection[str], now: Millis, until: Millis) -> set[str]:
    """Take those that nobody else has taken. They fall due again if the taker dies."""
    unclaimed = update(webhooks).where(webhooks.c.id.in_(ids), webhooks.c.due_at <= now)
    return {*tx.scalars(unclaimed.values(due_at=until).returning(webhooks.c.id))}


def matches_in_play(database: Database, match_ids: Collection[str]) -> set[str]:
    # A key has a listing of each of its matches, which says this without the state being read.
    query = select(listings.c.match_id, listings.c.status).where(listings.c.match_id.in_(match_ids))
    rows = database.read(query) if match_ids else []
    return {row.match_id for row in rows if row.status == MatchStatus.ACTIVE}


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
    place = {"due_at": 2**62, "id": ""}
    for skipped in range(0, latest, _SKIP):
        last = _LATEST_FIRST.offset(min(_SKIP, latest - skipped) - 1).limit(1)
        if not (rows := database.read(last, key_id=key_id, **place)):
            return
        place = rows[0]._asdict()
        time.sleep(_PAUSE_SECONDS)
    page = _LATEST_FIRST.add_columns(webhooks.c.body).limit(_PAGE)
    while rows := database.read(page, key_id=key_id, **place):
        yield {row.id: row.body for row in rows}
        place = {"due_at": rows[-1].due_at, "id": rows[-1].id}
        time.sleep(_PAUSE_SECONDS)


def drop_backlog(database: Database, key_id: str) -> None:
    for page in pages_beyond(database, key_id, 0):
        with database.transaction() as tx:
            delete_webhooks(tx, page.keys())


def count_backlog(database: Database) -> int:
    """Count the queued webhooks, up to MAX_COUNTED."""
    counted = select(webhooks.c.key_id).limit(MAX_COUNTED).subquery()
    return int(database.read(select(func.count()).select_from(counted))[0][0])
