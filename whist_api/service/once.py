"""Making a request take effect exactly once, whatever races it loses and however often it comes."""

import hashlib
import hmac
import random
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from whist_api import metrics
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.service.context import Context
from whist_api.service.tokens import Mint, digest
from whist_api.storage import receipts
from whist_api.storage.database import LostRace, Unavailable, Write
from whist_api.storage.receipts import Receipt

T = TypeVar("T")

_ATTEMPTS = 30
_KEY_REUSED = Reason(
    "idempotency_key_reused", "This Idempotency-Key was already used for a different request."
)


@dataclass(slots=True)
class Intent:
    """A request, as identified by its caller's token and its idempotency key, if it has one."""

    key: str | None = None
    token: str | None = None
    request: bytes = b""
    salt: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    replayed: bool = False

    @property
    def key_digest(self) -> str:
        return digest(f"{self.token or ''}\n{self.key}")

    @property
    def fingerprint(self) -> str:
        return self._sign(b"fingerprint").hex()[:32]

    def mint(self) -> Mint:
        """With a key, tokens can be made again by whoever repeats the request, and nobody else."""
        return Mint(self._sign(self.salt.encode()) if self.key else None)

    def receipting(self, context: Context, subject_id: str, version: int = 0) -> list[Write]:
        """The write that must be committed with the request's effect."""
        if self.key is None:
            return []
        receipt = Receipt(self.key_digest, self.fingerprint, subject_id, version, self.salt)
        return [receipts.adding(receipt, context.now())]

    def _sign(self, purpose: bytes) -> bytes:
        secret = f"{self.token or ''}\n{self.key}".encode()
        return hmac.digest(secret, purpose + b"\n" + self.request, hashlib.sha256)


def persist(attempt: Callable[[], T]) -> T:
    """Run `attempt` until it does not lose a race. It must read afresh each time."""
    for lost in range(_ATTEMPTS):
        try:
            return attempt()
        except LostRace:
            metrics.CONFLICTS.inc()
            time.sleep(random.uniform(0, 0.002 * lost))
    raise Unavailable("A write lost too many races.")


def once(
    context: Context, intent: Intent, attempt: Callable[[], T], replay: Callable[[Receipt], T]
) -> T:
    """Run `attempt`, or `replay` if the request has already succeeded.

    A repeat is either refused by the rules or collides with the first one's receipt, so a first
    try never has to look for one.
    """

    def attempt_or_replay() -> T:
        try:
            return attempt()
        except (Refused, Invalid, LostRace):
            receipt = intent.key and receipts.find(context.database, intent.key_digest)
            if not receipt:
                raise
        if receipt.fingerprint != intent.fingerprint:
            raise Refused(_KEY_REUSED)
        intent.salt, intent.replayed = receipt.salt, True
        return replay(receipt)

    return persist(attempt_or_replay)
