"""Deliver queued webhooks at least once, apart from any request."""

import random
import threading
from collections import Counter
from contextlib import suppress
from http import HTTPStatus

import gevent
from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.db.database import Database, Unavailable
from whist_api.features.webhooks.models import Webhook
from whist_api.features.webhooks.queries import outbox, receivers
from whist_api.features.webhooks.service.client import TIMEOUT_SECONDS, Attempt, WebhookClient
from whist_api.features.webhooks.service.outbox import ATTEMPTS
from whist_api.features.webhooks.service.turn_notices import ready_to_send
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
# Standard Webhooks takes these to mean that the receiver as a whole needs less work.
_OVERLOADED = {HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT}
_MAX_PAUSE_SECONDS = 60  # unless the receiver asks for longer


def retry_delay(attempts_before: int, retry_after: float) -> Millis:
    """Return a delay with jitter, so that what failed together does not come back together."""
    seconds: float = max(min(2**attempts_before, _MAX_WAIT_SECONDS), retry_after)
    return round(1000 * seconds * random.uniform(1, 1 + _JITTER))


def pause_for(slowdowns_before: int, retry_after: float) -> Millis:
    """Return how long to send nothing at all to an overloaded receiver."""
    doubled: int = min(2**slowdowns_before, _MAX_PAUSE_SECONDS)
    return round(1000 * max(doubled, min(retry_after, _MAX_WAIT_SECONDS)))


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
        due = outbox.list_due(database, now, self._in_flight, _AT_ONCE_FOR_A_KEY)
        if not due:
            return
        with database.transaction() as tx:
            claimed = outbox.claim(tx, [one.id for one in due], now, now + 1000 * _CLAIM_SECONDS)
        for webhook in self._drop_stale(database, [one for one in due if one.id in claimed]):
            self._in_flight[webhook.key_id] += 1
            gevent.spawn(self._deliver, context, webhook)

    def _drop_stale(self, database: Database, webhooks: list[Webhook]) -> list[Webhook]:
        """Drop the turn notices that are no longer news, and return the rest, ready to send."""
        ready = ready_to_send(database, webhooks)
        if stale := {one.id for one in webhooks} - {one.id for one in ready}:
            with database.transaction() as tx:
                ATTEMPTS.labels("stale").inc(outbox.delete_webhooks(tx, stale))
            gevent.spawn_later(_GATHERING_SECONDS, self.has_room.set)
        return ready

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
        outbox.delete_webhooks(tx, {webhook.id for webhook, _ in ended} - retries.keys())
        outbox.postpone(tx, retries)
        # In one order, or two workers could each wait for a key's row that the other holds.
        for webhook, attempt in sorted(ended, key=lambda pair: pair[0].key_id):
            _heed_receiver(tx, webhook, attempt, context.now())
    for webhook, (error, *_) in ended:
        outcome = "failed" if webhook.id in retries else "dropped" if error else "delivered"
        ATTEMPTS.labels(outcome).inc()
        if error:
            log.warning(f"webhook {outcome}", id=webhook.id, key_id=webhook.key_id, fault=error)


def _heed_receiver(tx: Connection, sent: Webhook, attempt: Attempt, now: Millis) -> None:
    """Stop, slow or resume all of a key's webhooks, on every worker, as one response asks."""
    slowdowns = sent.receiver.slowdowns
    if attempt.status == HTTPStatus.GONE:
        if receivers.disable(tx, sent, now):
            log.warning("webhooks disabled", key_id=sent.key_id)
    elif attempt.status in _OVERLOADED:
        receivers.slow_down(tx, sent, until=now + pause_for(slowdowns, attempt.retry_after))
    elif slowdowns and not attempt.error:
        receivers.speed_up(tx, sent)
