"""The quick table that is waiting in each pool, and the last at which each player sat."""

from sqlalchemy import bindparam, delete, select, update

from whist_api.rules.settings import Preset
from whist_api.storage.database import Database, Write, bind
from whist_api.storage.tables import quick_seats, quick_tables

_TABLE = select(quick_tables.c.match_id).where(quick_tables.c.pool == bindparam("pool"))
_DELETE_TABLE = delete(quick_tables).where(
    quick_tables.c.match_id == bindparam("quick_tables_match_id")
)
_LAST_MATCH = select(quick_seats.c.match_id).where(
    quick_seats.c.player_id == bindparam("player_id"), quick_seats.c.preset == bindparam("preset")
)
_MOVE_SEAT = (
    update(quick_seats)
    .where(
        quick_seats.c.player_id == bindparam("quick_seats_player_id"),
        quick_seats.c.preset == bindparam("quick_seats_preset"),
        quick_seats.c.match_id == bindparam("quick_seats_last_id"),
    )
    .values(match_id=bindparam("quick_seats_match_id"))
)


def find_table(database: Database, key_id: str | None, preset: Preset) -> str | None:
    rows = database.read_prepared(_TABLE, pool=_pool(key_id, preset))
    return rows[0][0] if rows else None


def insert_table(database: Database, key_id: str | None, preset: Preset, match_id: str) -> Write:
    """It conflicts if the pool already has a table."""
    return database.insert_or_conflict(quick_tables, pool=_pool(key_id, preset), match_id=match_id)


def delete_table(match_id: str) -> Write:
    return bind(_DELETE_TABLE, match_id=match_id)


def find_last_match(database: Database, player_id: str, preset: Preset) -> str | None:
    rows = database.read_prepared(_LAST_MATCH, player_id=player_id, preset=preset.value)
    return rows[0][0] if rows else None


def claim_seat(
    database: Database, player_id: str, preset: Preset, match_id: str, last_id: str | None
) -> Write:
    """It conflicts if the player's last match is no longer `last_id`."""
    row = {"player_id": player_id, "preset": preset.value, "match_id": match_id}
    if last_id is None:
        return database.insert_or_conflict(quick_seats, **row)
    return bind(_MOVE_SEAT, **row, last_id=last_id)._replace(guarded=True)


def _pool(key_id: str | None, preset: Preset) -> str:
    return f"{key_id or ''} {preset}"
