"""Read and write series."""

from dataclasses import fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, tuple_, union, update

from whist_api.db.database import Database
from whist_api.db.formats import dump_settings, load_settings
from whist_api.db.writes import require_row
from whist_api.features.series.models import Every, Series, Slot
from whist_api.features.series.tables import series, series_members
from whist_api.features.tournaments.models import Format
from whist_api.rules.types import Json, Millis

_row = series.c


def insert_series(tx: Connection, new: Series) -> None:
    tx.execute(insert(series), _to_row(new))


def save(tx: Connection, changed: Series) -> None:
    """Raise WriteConflict if the series has changed since it was read."""
    unchanged = update(series).filter_by(id=changed.id, version=changed.version)
    require_row(tx.execute(unchanged.values(_to_row(changed) | {"version": changed.version + 1})))


def lock(tx: Connection, series_id: str) -> Series | None:
    """Return the series, which cannot then change or go until the transaction ends."""
    touch = update(series).filter_by(id=series_id).values(version=_row.version)
    row = tx.execute(touch.returning(series)).first()
    return row and _from_row(row)


def delete_series(tx: Connection, doomed: Series) -> None:
    require_row(tx.execute(delete(series).filter_by(id=doomed.id, version=doomed.version)))


def end_hosted(tx: Connection, player_id: str) -> None:
    """Make the current event the last of each series that only this player hosts."""
    hosted = update(series).filter_by(host_player_id=player_id)
    tx.execute(hosted.values(version=_row.version + 1))
    tx.execute(hosted.filter_by(key_id=None).values(events=_row.number))


def find(database: Database, series_id: str) -> Series | None:
    rows = database.read(select(series).filter_by(id=series_id))
    return _from_row(rows[0]) if rows else None


def find_page(
    database: Database, owner_id: str, is_key: bool, after: tuple[Millis, str] | None, limit: int
) -> list[Series]:
    """List those that a key hosts, or a player hosts or is a member of, the newest first."""
    if is_key:
        query = select(series).filter_by(key_id=owner_id)
    else:
        hosted = select(_row.id).filter_by(host_player_id=owner_id).correlate(None)
        joined = select(series_members.c.series_id).filter_by(player_id=owner_id, removed=False)
        query = select(series).where(_row.id.in_(union(hosted, joined)))
    if after:
        query = query.where(tuple_(_row.created_at, _row.id) < after)
    rows = database.read(query.order_by(_row.created_at.desc(), _row.id.desc()).limit(limit))
    return [_from_row(row) for row in rows]


def count_hosted(database: Database, host_id: str, is_key: bool) -> int:
    host = _row.key_id if is_key else _row.host_player_id
    return int(database.read(select(func.count()).where(host == host_id))[0][0])


def _to_row(one: Series) -> Json:
    row = {field.name: getattr(one, field.name) for field in fields(one) if field.name != "slot"}
    return row | {
        "format": one.format.value,
        "settings": dump_settings(one.settings),
        "number": one.slot.number,
        "local_start": one.slot.local_start.isoformat(),
        "time_zone": one.slot.time_zone,
        "every": one.slot.every.value,
    }


def _from_row(row: Row[*tuple[Any, ...]]) -> Series:
    slot = Slot(
        row.number, datetime.fromisoformat(row.local_start), row.time_zone, Every(row.every)
    )
    values = {name: value for name, value in row._asdict().items() if name not in Slot._fields}
    values |= {"format": Format(row.format), "settings": load_settings(row.settings)}
    return Series(**values, slot=slot)
