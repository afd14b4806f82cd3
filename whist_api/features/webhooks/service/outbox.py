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
from whist_api.features.webhooks import queries
from whist_api.features.webhooks.models import MatchEnded, MatchPaused, SeatMustAct, WebhookData
from whist_api.rules import view
from whist_api.rules.seats import Seat
from whist_api.rules.table import Pause, Phase, Table
from whist_api.rules.types import Json, Millis
from whist_api.runtime.logs import log

KEPT_FOR_A_KEY = 100_000
ATTEMPTS = Counter("whist_webhook_attempts", "Attempts to deliver a webhook.", ["outcome"])


def queue_match_webhooks(
    before: StoredMatch | None, after: StoredMatch, now: Millis
) -> list[Write]:
    news = _news(before.table if before else None, after)
    return webhook_writes(after.credentials.key_id, news, now)


def webhook_writes(key_id: str | None, news: Iterable[WebhookData], now: Millis) -> list[Write]:
    if key_id is None:
        return []
    return [
        queries.insert_webhook(
            f"msg_{new_id()}", key_id, data.type, formats.dump(webhook_body(data, now)), now
        )
        for data in news
    ]


def webhook_body(data: WebhookData, now: Millis) -> Json:
    return {"type": data.type, "timestamp": view.timestamp(now), "data": view.fields(data)}


def match_of_turn_notice(body: str) -> str | None:
    """Return the id of the match that a queued `seat.must_act` is about, or else None."""
    message = orjson.loads(body)
    return message["data"]["match_id"] if message["type"] == SeatMustAct.type else None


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
    for seat in _newly_awaited(before, table):
        deadline = view.timestamp(table.deadline) if table.deadline else None
        yield SeatMustAct(*about, seat, after.credentials.players.get(seat), deadline)


def _newly_awaited(before: Table | None, table: Table) -> list[Seat]:
    if table.phase is Phase.WAITING:
        return []
    if before is None or before.last_move_version != table.last_move_version:
        return table.waiting_for
    if table.hurried_by and not before.hurried_by:  # they have a deadline to hear of
        return table.under_deadline
    return [seat for seat in table.waiting_for if seat not in before.waiting_for]


def count_backlog(context: Context) -> int:
    return queries.count_backlog(context.database)


def trim_backlogs(database: Database, kept: int = KEPT_FOR_A_KEY) -> None:
    """Bound each key's queue, so that no play ever has to be refused for its receiver's sake."""
    for key_id, has_receiver in queries.list_backlogs(database).items():
        if not has_receiver:  # the command that took it away was interrupted, or raced a play
            queries.drop_backlog(database, key_id)
        elif count := _trim(database, key_id, kept):
            log.warning("webhooks trimmed", key_id=key_id, count=count)


def _trim(database: Database, key_id: str, kept: int) -> int:
    """Beyond the latest `kept`, spare as many again that are not turn notices, such as results."""
    spared = dropped = 0
    for page in queries.pages_beyond(database, key_id, kept):
        results = [key for key, body in page.items() if not match_of_turn_notice(body)]
        sparing = results[: kept - spared]
        spared += len(sparing)
        with database.transaction() as tx:
            count = queries.delete_webhooks(tx, page.keys() - sparing)
        ATTEMPTS.labels("dropped").inc(count)
        dropped += count
    return dropped
