"""Deliver queued webhooks at least once, apart from any request."""

import random
import threading
from collections import Counter
from contextlib import suppress

import gevent

from whist_api.core.context import Context
from whist_api.db.database import Database, Unavailable
from whist_api.features.webhooks import queries
from whist_api.features.webhooks.models import Webhook
from whist_api.features.webhooks.service.client import TIMEOUT_SECONDS, Attempt, WebhookClient
from whist_api.features.webhooks.service.outbox import ATTEMPTS, match_of_turn_notice
from whist_api.rules.types import Millis
from whist_api.runtime.logs import log

# With waits that double from a second up to an hour, this is about three days of trying.
MAX_ATTEMPTS = 84
POLL_SECONDS = 0.5
_MAX_WAIT_SECONDS = 3600
_JITTER = 0.2
_CLAIM_SECONDS = 2 * TIMEOUT_SECONDS
# One receiver that hangs can tie up only its own share.
_AT_ONCE_FOR_A_KEY = 16
# Attempts that end this close together are recorded together, and replaced by one claim.
_GATHERING_SECONDS = 0.02


def retry_delay(attempts_before: int, retry_after: float) -> Millis:
    """Return a delay with jitter, so that what failed together does not come back together."""
    seconds: float = max(min(2**attempts_before, _MAX_WAIT_SECONDS), retry_after)
    return round(1000 * seconds * random.uniform(1, 1 + _JITTER))


def deliver_webhooks(context: Context) -> None:
    sender = context.instance(WebhookSender)
    while not context.waiters.closed:
        sender.send_due(context)
        sender.has_room.wait(POLL_SECONDS)
        sender.has_room.clear()


class WebhookSender:
    def __init__(self) -> None:
        self._client = WebhookClient(_AT_ONCE_FOR_A_KEY)
        self._in_flight: Counter[str] = Counter()
        self._ended: list[tuple[Webhook, Attempt]] = []
        self.has_room = threading.Event()

    def send_due(self, context: Context) -> None:
        """Start delivering what is due, and return without waiting for any receiver."""
        database, now = context.database, context.now()
        due = queries.list_due(database, now, self._in_flight, _AT_ONCE_FOR_A_KEY)
        if not due:
            return
        with database.transaction() as tx:
            claimed = queries.claim(tx, [one.id for one in due], now, now + 1000 * _CLAIM_SECONDS)
        for webhook in self._drop_stale(database, [one for one in due if one.id in claimed]):
            self._in_flight[webhook.key_id] += 1
            gevent.spawn(self._deliver, context, webhook)

    def _drop_stale(self, database: Database, webhooks: list[Webhook]) -> list[Webhook]:
        """Drop the turn notices of matches that are over or gone, and return the rest."""
        turns = {one.id: match for one in webhooks if (match := match_of_turn_notice(one.body))}
        in_play = queries.matches_in_play(database, {*turns.values()})
        stale = {webhook_id for webhook_id, match_id in turns.items() if match_id not in in_play}
        if stale:
            with database.transaction() as tx:
                ATTEMPTS.labels("stale").inc(queries.delete_webhooks(tx, stale))
            gevent.spawn_later(_GATHERING_SECONDS, self.has_room.set)
        return [webhook for webhook in webhooks if webhook.id not in stale]

    def _deliver(self, context: Context, webhook: Webhook) -> None:
        attempt = self._client.post(webhook)
        self._ended.append((webhook, attempt))
        if len(self._ended) > 1:
            return  # the first to end records them all
        gevent.sleep(_GATHERING_SECONDS)
        ended, self._ended = self._ended, []
        try:
            with suppress(Unavailable):  # the claims will lapse, and they will be sent again
                _record_attempts(context, ended)
        finally:
            self._in_flight.subtract(webhook.key_id for webhook, _ in ended)
            self.has_room.set()


def _record_attempts(context: Context, ended: list[tuple[Webhook, Attempt]]) -> None:
    retries = {
        webhook.id: context.now() + retry_delay(webhook.attempts, attempt.retry_after)
        for webhook, attempt in ended
        if attempt.error and webhook.attempts + 1 < MAX_ATTEMPTS
    }
    with context.database.transaction() as tx:
        queries.delete_webhooks(tx, {webhook.id for webhook, _ in ended} - retries.keys())
        queries.postpone(tx, retries)
    for webhook, (error, _) in ended:
        outcome = "failed" if webhook.id in retries else "dropped" if error else "delivered"
        ATTEMPTS.labels(outcome).inc()
        if error:
            log.warning(f"webhook {outcome}", id=webhook.id, key_id=webhook.key_id, fault=error)
