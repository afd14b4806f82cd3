"""API keys."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select, update

from whist_api.rules.types import Millis
from whist_api.storage.database import Database, insert_row
from whist_api.storage.tables import api_keys, webhooks


class ApiKey(NamedTuple):
    id: str
    name: str
    webhook_url: str | None
    created_at: Millis
    revoked_at: Millis | None


_LIVE = select(api_keys.c.id).where(api_keys.c.revoked_at.is_(None))
_LIVE_BY_DIGEST = _LIVE.where(api_keys.c.token_digest == bindparam("digest"))


def insert_key(
    database: Database, key: ApiKey, token_digest: str, webhook_secret: str | None
) -> None:
    secrets = {"token_digest": token_digest, "webhook_secret": webhook_secret}
    database.write(insert_row(api_keys, **key._asdict(), **secrets))


def find_live(database: Database, token_digest: str) -> str | None:
    """The id of the key with this token, unless it is revoked."""
    rows = database.read_prepared(_LIVE_BY_DIGEST, digest=token_digest)
    return rows[0][0] if rows else None


def is_live(database: Database, key_id: str | None) -> bool:
    return bool(database.read(_LIVE.where(api_keys.c.id == key_id)))


def list_keys(database: Database) -> list[ApiKey]:
    query = select(*(api_keys.c[name] for name in ApiKey._fields)).order_by(api_keys.c.created_at)
    return [ApiKey(*row) for row in database.read(query)]


def set_webhook(database: Database, key_id: str, url: str | None, secret: str | None) -> bool:
    """False unless the key is live."""
    return is_live(database, key_id) and _edit(database, key_id, url, webhook_secret=secret)


def revoke(database: Database, key_id: str, now: Millis) -> bool:
    """False if there is no such key."""
    revoked_at = func.coalesce(api_keys.c.revoked_at, now)
    return _edit(database, key_id, None, webhook_secret=None, revoked_at=revoked_at)


def _edit(database: Database, key_id: str, webhook_url: str | None, **values: object) -> bool:
    statement = update(api_keys).where(api_keys.c.id == key_id)
    with database.transaction() as connection:
        found = connection.execute(statement.values(webhook_url=webhook_url, **values)).rowcount
        if webhook_url is None:
            connection.execute(delete(webhooks).where(webhooks.c.key_id == key_id))
    return bool(found)
