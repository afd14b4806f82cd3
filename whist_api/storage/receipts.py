"""Proof that the request with an idempotency key has had its effect."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from whist_api.rules.types import Millis
from whist_api.storage.database import Database, Write
from whist_api.storage.tables import receipts


class Receipt(NamedTuple):
    key_digest: str
    fingerprint: str
    subject_id: str  # the match or player that the request made or changed
    version: int  # the match's, before the request
    salt: str


_FIND = select(*(receipts.c[name] for name in Receipt._fields)).where(
    receipts.c.key_digest == bindparam("digest")
)


def find(database: Database, key_digest: str) -> Receipt | None:
    rows = database.read(_FIND, digest=key_digest)
    return Receipt(*rows[0]) if rows else None


def insert_receipt(database: Database, receipt: Receipt, now: Millis) -> Write:
    return database.insert_or_conflict(receipts, **receipt._asdict(), created_at=now)


def delete_older(database: Database, before: Millis, limit: int) -> int:
    key = receipts.c.key_digest
    old = select(key).where(receipts.c.created_at < before).limit(limit)
    return len(database.execute(delete(receipts).where(key.in_(old)).returning(key)))
