"""Delivering queued webhooks, at least once, apart from any request."""

import threading
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

import gevent
import urllib3
from standardwebhooks import Webhook as Signer

from whist_api import metrics
from whist_api.logs import log
from whist_api.service.context import Context
from whist_api.storage import outbox
from whist_api.storage.database import Unavailable
from whist_api.storage.outbox import Webhook

TIMEOUT_SECONDS = 10
# With waits that double from a second up to an hour, this is about three days of trying.
MOST_ATTEMPTS = 84
_LONGEST_WAIT_SECONDS = 3600
_CLAIM_SECONDS = 2 * TIMEOUT_SECONDS
# One receiver that hangs can tie up only its own share.
_AT_ONCE_FOR_A_KEY = 16
_PAGE = 4 * _AT_ONCE_FOR_A_KEY
# Short enough to leave time for a receiver's next address.
_CONNECTING = urllib3.Timeout(connect=4, read=None)


class WebhookSender:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._http = urllib3.PoolManager(
            maxsize=_AT_ONCE_FOR_A_KEY, retries=False, timeout=_CONNECTING
        )
        self._under_way: Counter[str] = Counter()
        self.has_room = threading.Event()

    def send_due(self) -> None:
        """Start delivering what is due, and return without waiting for any receiver."""
        served = {key for key, count in self._under_way.items() if count >= _AT_ONCE_FOR_A_KEY}
        while due := outbox.list_due(self._context.database, self._context.now(), served, _PAGE):
            self._start(due)
            if len(due) < _PAGE:
                return
            # One key's backlog can fill the page, so look for other keys behind it.
            served |= {webhook.key_id for webhook in due}

    def _start(self, due: list[Webhook]) -> None:
        database, now = self._context.database, self._context.now()
        taken, chosen = self._under_way.copy(), {}
        for webhook in due:
            taken[webhook.key_id] += 1
            if taken[webhook.key_id] <= _AT_ONCE_FOR_A_KEY:
                chosen[webhook.id] = webhook
        if not chosen:
            return
        claimed = outbox.claim(database, [*chosen], now, until=now + 1000 * _CLAIM_SECONDS)
        for webhook in chosen.values():
            if webhook.id in claimed:
                self._under_way[webhook.key_id] += 1
                gevent.spawn(self._deliver, webhook)

    def _deliver(self, webhook: Webhook) -> None:
        try:
            fault = self._post(webhook)
            with suppress(Unavailable):  # the claim will lapse, and it will be sent again
                self._record(webhook, fault)
        finally:
            self._under_way[webhook.key_id] -= 1
            self.has_room.set()

    def _post(self, webhook: Webhook) -> str | None:
        """What went wrong, or None if the receiver took it."""
        sent_at = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "user-agent": "whist-api",
            "webhook-id": webhook.id,
            "webhook-timestamp": str(int(sent_at.timestamp())),
            "webhook-signature": Signer(webhook.secret).sign(webhook.id, sent_at, webhook.body),
        }
        fault: str | None = "Timeout"
        try:
            # A limit on the whole exchange, which a receiver that trickles cannot stretch. It must
            # not raise an OSError, which urllib3 would swallow and go on to the next address.
            with gevent.Timeout(TIMEOUT_SECONDS, False):
                answer = self._http.request(
                    "POST",
                    webhook.url,
                    body=webhook.body.encode(),
                    headers=headers,
                    redirect=False,
                    preload_content=False,
                )
                fault = None if 200 <= answer.status < 300 else f"HTTP {answer.status}"
                answer.drain_conn()
        except (urllib3.exceptions.HTTPError, OSError) as error:
            return type(error).__name__
        return fault

    def _record(self, webhook: Webhook, fault: str | None) -> None:
        if fault and webhook.attempts + 1 < MOST_ATTEMPTS:
            outcome, wait = "failed", min(2**webhook.attempts, _LONGEST_WAIT_SECONDS)
            outbox.postpone(self._context.database, webhook, self._context.now() + 1000 * wait)
        else:
            outcome = "dropped" if fault else "delivered"
            outbox.delete_webhook(self._context.database, webhook)
        metrics.DELIVERIES.labels(outcome).inc()
        if fault:
            log.warning(f"webhook {outcome}", id=webhook.id, key_id=webhook.key_id, fault=fault)
