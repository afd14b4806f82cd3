"""Track the quick table that is waiting in each pool, and the last at which each player sat."""

from sqlalchemy import Connection, delete, select, update

from whist_api.db.database import Database
from whist_api.db.writes import insert_or_conflict, require_row
from whist_api.features.matches.tables import quick_seats, quick_tables
from whist_api.rules.settings import Preset


def find_table(database: Database, key_id: str | None, preset: Preset) -> str | None:
    rows = database.read(select(quick_tables.c.match_id).filter_by(pool=_pool(key_id, preset)))
    return rows[0][0] if rows else None


def insert_table(tx: Connection, key_id: str | None, preset: Preset, match_id: str) -> None:
    """Raise WriteConflict if the pool already has a table."""
    insert_or_conflict(tx, quick_tables, pool=_pool(key_id, preset), match_id=match_id)


def delete_table(tx: Connection, match_id: str) -> None:
    tx.execute(delete(quick_tables).filter_by(match_id=match_id))


def find_last_match(database: Database, player_id: str, preset: Preset) -> str | None:
    query = select(quick_seats.c.match_id).filter_by(player_id=player_id, preset=preset.value)
    rows = database.read(query)
    return rows[0][0] if rows else None


def claim_seat(
    tx: Connection, player_id: str, preset: Preset, match_id: str, last_id: str | None
) -> None:
    """Raise WriteConflict if the player's last match is no longer `last_id`."""
    key = {"player_id": player_id, "preset": preset.value}
    if last_id is None:
        insert_or_conflict(tx, quick_seats, **key, match_id=match_id)
    else:
        seat = update(quick_seats).filter_by(**key, match_id=last_id)
        require_row(tx.execute(seat.values(match_id=match_id)))


def delete_seats(tx: Connection, player_id: str) -> None:
    tx.execute(delete(quick_seats).filter_by(player_id=player_id))


def _pool(key_id: str | None, preset: Preset) -> str:
    return f"{key_id or ''} {preset}"
