"""Track the quick tables that are waiting in each pool, and the last at which each player sat.

A pool's tables are numbered from 0. Two workers that open a table at once pick the same number, so
only one of them succeeds.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from whist_api.db.database import Database
from whist_api.db.writes import insert_or_conflict, require_row
from whist_api.features.matches import formats
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.tables import matches, quick_seats, quick_tables
from whist_api.rules.settings import Preset
from whist_api.runtime.concurrency import cooperative


class Pool(NamedTuple):
    """Names those who can meet: the people or the bots of one platform who want one preset."""

    key_id: str | None
    preset: Preset
    bots: bool

    def __str__(self) -> str:
        people = f"{self.key_id or ''} {self.preset}"
        return f"bots {people}" if self.bots else people


class LastSeat(NamedTuple):
    match_id: str
    stored: StoredMatch | None  # None if it has been deleted


_TABLES = (
    select(quick_tables.c.pool, matches.c.state)
    .join_from(quick_tables, matches)
    .where(quick_tables.c.pool >= bindparam("first"), quick_tables.c.pool < bindparam("end"))
)
_LAST_SEATS = (
    select(quick_seats.c.player_id, quick_seats.c.match_id, matches.c.state)
    .outerjoin(matches, (matches.c.id == quick_seats.c.match_id) & (matches.c.version > 0))
    .where(
        quick_seats.c.player_id.in_(bindparam("player_ids")),
        quick_seats.c.preset == bindparam("preset"),
    )
)


def find_tables(database: Database, pool: Pool) -> dict[int, StoredMatch]:
    """Return the pool's waiting tables, by number."""
    rows = database.read_prepared(_TABLES, first=str(pool), end=f"{pool}!")  # "!" follows a space
    return {
        int(name.removeprefix(str(pool)) or 0): formats.load_match(state)
        for name, state in cooperative(rows)
    }


def insert_table(tx: Connection, pool: Pool, number: int, match_id: str) -> None:
    """Raise WriteConflict if the pool already has a table with this number."""
    # Table 0 has the pool's bare name, under which replicas of every release look for one.
    name = f"{pool} {number}" if number else str(pool)
    insert_or_conflict(tx, quick_tables, pool=name, match_id=match_id)


def delete_table(tx: Connection, match_id: str) -> None:
    tx.execute(delete(quick_tables).filter_by(match_id=match_id))


def find_last_seats(
    database: Database, player_ids: Collection[str], preset: Preset
) -> dict[str, LastSeat]:
    rows = database.read(_LAST_SEATS, player_ids=[*player_ids], preset=preset.value)
    return {
        player_id: LastSeat(match_id, formats.load_match(state) if state else None)
        for player_id, match_id, state in cooperative(rows)
    }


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
