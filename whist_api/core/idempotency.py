"""Make a request take effect once, however often it is sent or has to be retried.

A success commits a receipt. A repeat is either refused by the rules or conflicts with that receipt,
so a first try never has to look for one.
"""

import hashlib
import hmac
import random
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.tokens import TokenFactory, digest
from whist_api.db import receipts
from whist_api.db.database import Unavailable
from whist_api.db.receipts import Receipt
from whist_api.db.writes import Write, WriteConflict, execute_writes
from whist_api.rules.reasons import Reason, Refused
from whist_api.runtime import metrics

T = TypeVar("T")

TOO_MANY_CONFLICTS = "A write met too many conflicts."


@dataclass
class IdempotentRequest:
    """Identifies a request by its caller's token and its Idempotency-Key, if it has one."""

    key: str | None = None
    token: str | None = None
    content: bytes = b""
    replayed: bool = False

    @cached_property
    def salt(self) -> str:
        return secrets.token_urlsafe(16)

    def token_factory(self) -> TokenFactory:
        """Return a factory that makes the same tokens for a repeat, and for nobody else."""
        return TokenFactory(self._sign(self.salt.encode()))

    def receipt_writes(self, context: Context, subject_id: str, version: int = 0) -> list[Write]:
        if self.key is None:
            return []
        receipt = Receipt(digest(self._secret), self._fingerprint, subject_id, version, self.salt)
        return [receipts.insert_receipt(context.database, receipt, context.now())]

    def save_receipt(
        self, context: Context, tx: Connection, subject_id: str, version: int = 0
    ) -> None:
        """Store the receipt, or raise WriteConflict if the request has already succeeded."""
        execute_writes(tx, self.receipt_writes(context, subject_id, version))

    def find_receipt(self, context: Context) -> Receipt | None:
        """Return the receipt of an earlier success, and mark this request as its replay."""
        receipt = receipts.find(context.database, digest(self._secret)) if self.key else None
        if receipt is None:
            return None
        if receipt.fingerprint != self._fingerprint:
            raise Refused(Reason("idempotency_key_reused"))
        self.salt, self.replayed = receipt.salt, True
        return receipt

    @property
    def _secret(self) -> str:
        return f"{self.token or ''}\n{self.key}"

    @property
    def _fingerprint(self) -> str:
        return self._sign(b"fingerprint").hex()[:32]

    def _sign(self, purpose: bytes) -> bytes:
        return hmac.digest(self._secret.encode(), purpose + b"\n" + self.content, hashlib.sha256)


def run_or_replay(
    context: Context,
    request: IdempotentRequest,
    run: Callable[[], T],
    replay: Callable[[Receipt], T],
) -> T:
    """Call `run`, or `replay` if the request has already succeeded."""
    try:
        return run()
    except (Refused, WriteConflict):
        receipt = request.find_receipt(context)
        if receipt is None:
            raise
    return replay(receipt)


def retry_or_replay(
    context: Context,
    request: IdempotentRequest,
    run: Callable[[], T],
    replay: Callable[[Receipt], T],
) -> T:
    """Do as `run_or_replay` does, and call `run` again after a conflict with another request."""
    return retry_on_conflict(partial(run_or_replay, context, request, run, replay))


def retry_on_conflict(attempt: Callable[[], T]) -> T:
    """Call `attempt` until it meets no conflict. It must read again whatever it decides by."""
    for _ in attempts():
        with suppress(WriteConflict):
            return attempt()
    raise Unavailable(TOO_MANY_CONFLICTS)


def attempts(limit: int = 30) -> Iterator[int]:
    """Yield the number of each try, with a longer random pause before each."""
    for number in range(limit):
        yield number
        metrics.CONFLICTS.inc()
        time.sleep(random.uniform(0, 0.002 * number))
