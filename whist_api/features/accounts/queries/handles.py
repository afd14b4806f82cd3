"""Find players by handle.

A handle follows from the player's id, so its column is only an index. An older release leaves it
empty, and a job then fills it in.
"""

from sqlalchemy import Connection, bindparam, select, update

from whist_api.db.database import Database
from whist_api.features.accounts.models import handle_of
from whist_api.features.accounts.tables import players

_BY_HANDLE = select(players.c.id).where(players.c.handle == bindparam("handle"))
_UNINDEXED = select(players.c.id).where(players.c.handle.is_(None))
_INDEX = update(players).where(players.c.id == bindparam("player_id"))


def find_ids(database: Database, handle: str) -> list[str]:
    return [player_id for (player_id,) in database.read_prepared(_BY_HANDLE, handle=handle)]


def list_unindexed(database: Database, limit: int) -> list[str]:
    # The order makes PostgreSQL use the index, even while its statistics say that all are null.
    query = _UNINDEXED.order_by(players.c.handle).limit(limit)
    return [player_id for (player_id,) in database.read(query)]


def index_some(tx: Connection, limit: int) -> int:
    """Fill in some handles that no other worker is busy with, and return how many."""
    free = _UNINDEXED.order_by(players.c.handle).limit(limit).with_for_update(skip_locked=True)
    rows = [{"player_id": found, "handle": handle_of(found)} for found in tx.scalars(free)]
    if rows:
        tx.execute(_INDEX, rows)
    return len(rows)
