"""Read and write who belongs to a series."""

from sqlalchemy import Connection, delete, func, select, update

from whist_api.db.database import Database
from whist_api.db.writes import insert_or_replace
from whist_api.features.accounts.tables import players
from whist_api.features.series.models import Member
from whist_api.features.series.tables import series_members
from whist_api.rules.names import clean_name
from whist_api.rules.types import Millis

_row = series_members.c
_MEMBERS = select(_row.player_id, players.c.name, _row.joined_at, _row.removed).join(players)


def find(database: Database, series_id: str, player_id: str) -> Member | None:
    rows = database.read(_MEMBERS.where(_row.series_id == series_id, _row.player_id == player_id))
    return _member(*rows[0]) if rows else None


def list_members(database: Database, series_id: str, start: int, limit: int) -> list[Member]:
    query = _MEMBERS.where(_row.series_id == series_id).order_by(_row.joined_at, _row.player_id)
    rows = database.read(query.offset(start).limit(limit))
    return [_member(*row) for row in rows]


def list_of_player(database: Database, player_id: str) -> list[tuple[str, Millis, bool]]:
    """List the series' id, the time of joining and any removal, for each membership."""
    query = select(_row.series_id, _row.joined_at, _row.removed).filter_by(player_id=player_id)
    return [(row.series_id, row.joined_at, row.removed) for row in database.read(query)]


def count(tx: Connection, series_id: str) -> int:
    return tx.scalar(select(func.count()).where(_row.series_id == series_id, ~_row.removed)) or 0


def is_removed(tx: Connection, series_id: str, player_id: str) -> bool | None:
    """Return None for a player who is no member, and was not removed."""
    removed: bool | None = tx.scalar(
        select(_row.removed).filter_by(series_id=series_id, player_id=player_id)
    )
    return removed


def add(tx: Connection, series_id: str, player_id: str, now: Millis) -> None:
    row = {"series_id": series_id, "player_id": player_id, "joined_at": now, "removed": False}
    tx.execute(insert_or_replace(series_members, tx.dialect.name), row)


def leave(tx: Connection, series_id: str, player_id: str) -> None:
    tx.execute(
        delete(series_members).filter_by(series_id=series_id, player_id=player_id, removed=False)
    )


def remove(tx: Connection, series_id: str, player_id: str) -> None:
    tx.execute(
        update(series_members)
        .filter_by(series_id=series_id, player_id=player_id)
        .values(removed=True)
    )


def _member(player_id: str, name: str | None, joined_at: Millis, removed: bool) -> Member:
    return Member(player_id, clean_name(name), joined_at, removed)
