"""Store proof that the request with an idempotency key has had its effect."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from whist_api.db.database import Database
from whist_api.db.tables import receipts
from whist_api.db.writes import Prepared, Write, insert_if_absent
from whist_api.rules.types import Millis


class Receipt(NamedTuple):
    key_digest: str
    fingerprint: str
    subject_id: str  # what the request made or changed
    version: int  # a match's version before the request
    salt: str


def find(database: Database, key_digest: str) -> Receipt | None:
    """Return the key's receipt, once it is safe to acknowledge the commit that stored it."""
    columns = (receipts.c[name] for name in Receipt._fields)
    rows = database.read(select(*columns).where(receipts.c.key_digest == key_digest))
    if not rows:
        return None
    database.confirm_replicated()
    return Receipt(*rows[0])


def insert_receipt(database: Database, receipt: Receipt, now: Millis) -> Write:
    """Return the write that stores the receipt, and conflicts if the key already has one."""
    statement = insert_if_absent(receipts, database.engine.name)
    return Prepared(statement, {**receipt._asdict(), "created_at": now}, is_guard=True)


def delete_older(tx: Connection, before: Millis, limit: int) -> int:
    old = select(receipts.c.key_digest).where(receipts.c.created_at < before).limit(limit)
    return tx.execute(delete(receipts).where(receipts.c.key_digest.in_(old))).rowcount
