"""Queue webhooks in the same transaction as the change that they tell of, and bound the queue."""

from collections.abc import Iterable, Iterator

import orjson
from prometheus_client import Counter

from whist_api.core.context import Context
from whist_api.core.tokens import new_id
from whist_api.db import formats
from whist_api.db.database import Database
from whist_api.db.writes import Write
from whist_api.features.matches.models import StoredMatch
from whist_api.features.webhooks.models import MatchEnded, MatchPaused, WebhookData
from whist_api.features.webhooks.queries import outbox
from whist_api.features.webhooks.service.turn_notices import (
    is_turn_notice,
    newly_awaited,
    turn_notice,
)
from whist_api.rules import view
from whist_api.rules.table import Pause, Table
from whist_api.rules.types import Json, Millis
from whist_api.runtime.logs import log

KEPT_FOR_A_KEY = 100_000
ATTEMPTS = Counter("whist_webhook_attempts", "Attempts to deliver a webhook.", ["outcome"])


def queue_match_webhooks(
    before: StoredMatch | None, after: StoredMatch, now: Millis
) -> list[Write]:
    if (key_id := after.credentials.key_id) is None:
        return []
    was, table = before.table if before else None, after.table
    turns = [turn_notice(after, seat) for seat in newly_awaited(was, table)]
    return [
        *webhook_writes(key_id, _news(was, after), now),
        # Someone who hurries a seat is waiting for it already.
        *webhook_writes(key_id, turns, now, may_wait=not table.hurried_by),
    ]


def webhook_writes(
    key_id: str | None, news: Iterable[WebhookData], now: Millis, may_wait: bool = False
) -> list[Write]:
    if key_id is None:
        return []
    return [
        outbox.insert_webhook(
            f"msg_{new_id()}",
            key_id,
            data.type,
            formats.dump(webhook_body(data, now)),
            now,
            may_wait,
        )
        for data in news
    ]


def webhook_body(data: WebhookData, now: Millis) -> Json:
    return {"type": data.type, "timestamp": view.timestamp(now), "data": view.fields(data)}


def _news(before: Table | None, after: StoredMatch) -> Iterator[WebhookData]:
    table = after.table
    about = (table.id, after.external_id, table.version, table.phase)
    if table.over and not (before and before.over):
        yield MatchEnded(
            *about,
            score=table.score,
            outcome=table.outcome,
            previous_match_id=table.previous_match_id,
            ended_at=view.ended_at(table),
            prearranged=table.prearranged,
            seats=after.named_seats(for_key=True),
        )
    if table.pause is Pause.EVERYONE_AWAY and not (before and before.pause is table.pause):
        yield MatchPaused(*about)


def count_backlog(context: Context) -> int:
    return outbox.count_backlog(context.database, context.now())


def trim_backlogs(database: Database, kept: int = KEPT_FOR_A_KEY) -> None:
    """Bound each key's queue, so that no play ever has to be refused for its receiver's sake."""
    for key_id, has_receiver in outbox.list_backlogs(database).items():
        if not has_receiver:  # the command that took it away was interrupted, or raced a play
            outbox.drop_backlog(database, key_id)
        elif count := _trim(database, key_id, kept):
            log.warning("webhooks trimmed", key_id=key_id, count=count)


def _trim(database: Database, key_id: str, kept: int) -> int:
    """Beyond the latest `kept`, spare as many again that are not turn notices, such as results."""
    spared = dropped = 0
    for page in outbox.pages_beyond(database, key_id, kept):
        results = [key for key, body in page.items() if not is_turn_notice(orjson.loads(body))]
        sparing = results[: kept - spared]
        spared += len(sparing)
        with database.transaction() as tx:
            count = outbox.delete_webhooks(tx, page.keys() - sparing)
        ATTEMPTS.labels("dropped").inc(count)
        dropped += count
    return dropped
