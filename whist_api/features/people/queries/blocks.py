"""Read and write blocks."""

from collections.abc import Collection

from sqlalchemy import BindParameter, Connection, bindparam, delete, func, insert, select

from whist_api.db.database import Database
from whist_api.features.people.tables import blocks
from whist_api.rules.types import Millis

_IDS: BindParameter[str] = bindparam("ids", expanding=True)
_PAIRS = select(blocks.c.player_id, blocks.c.blocked_id).where(
    blocks.c.player_id.in_(_IDS), blocks.c.blocked_id.in_(_IDS)
)
_BLOCKED = select(blocks.c.blocked_id).where(
    blocks.c.player_id == bindparam("player_id"), blocks.c.blocked_id.in_(_IDS)
)


def find_pairs(database: Database, ids: Collection[str]) -> list[tuple[str, str]]:
    """Return each pair of these players in which the first has blocked the second."""
    rows = database.read(_PAIRS, ids=[*ids]) if len(ids) > 1 else []
    return [(player_id, blocked_id) for player_id, blocked_id in rows]


def find_blocked(database: Database, player_id: str, among: Collection[str]) -> set[str]:
    """Return those of `among` whom the player has blocked."""
    rows = database.read(_BLOCKED, player_id=player_id, ids=[*among]) if among else []
    return {blocked_id for (blocked_id,) in rows}


def list_blocks(database: Database, player_id: str) -> dict[str, Millis]:
    """Map each player whom this one has blocked to the time of that."""
    query = select(blocks.c.blocked_id, blocks.c.created_at).filter_by(player_id=player_id)
    return {row.blocked_id: row.created_at for row in database.read(query)}


def has_blocked(tx: Connection, player_id: str, other_id: str) -> bool:
    return tx.scalar(_BLOCKED, {"player_id": player_id, "ids": [other_id]}) is not None


def count_blocks(tx: Connection, player_id: str) -> int:
    return tx.execute(select(func.count()).where(blocks.c.player_id == player_id)).scalar_one()


def insert_block(tx: Connection, player_id: str, blocked_id: str, now: Millis) -> None:
    tx.execute(insert(blocks).values(player_id=player_id, blocked_id=blocked_id, created_at=now))


def delete_block(tx: Connection, player_id: str, blocked_id: str) -> None:
    tx.execute(delete(blocks).filter_by(player_id=player_id, blocked_id=blocked_id))
