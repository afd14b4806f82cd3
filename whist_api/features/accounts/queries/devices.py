"""Read and write a player's tokens. The oldest is in the player's own row."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, union_all

from whist_api.db.database import Database
from whist_api.features.accounts.models import Device
from whist_api.features.accounts.queries import update_player
from whist_api.features.accounts.tables import player_tokens, players

_IS_PLAYER = players.c.id == bindparam("player_id")
_DEVICES = union_all(
    select(players.c.token_digest, players.c.token_created_at).where(_IS_PLAYER),
    select(player_tokens.c.token_digest, player_tokens.c.created_at).where(
        player_tokens.c.player_id == bindparam("player_id")
    ),
)
_CUT_OFF = select(players.c.cut_off_devices).where(_IS_PLAYER)
_STANDING = _CUT_OFF.add_columns(players.c.suspended)


def list_devices(database: Database, player_id: str) -> list[Device]:
    return _oldest_first(database.read(_DEVICES, player_id=player_id))


def list_locked(tx: Connection, player_id: str) -> list[Device]:
    """List the devices of a player whose row this transaction has locked."""
    return _oldest_first(tx.execute(_DEVICES, {"player_id": player_id}))


def _oldest_first(rows: Iterable[Sequence[Any]]) -> list[Device]:
    return sorted(map(Device._make, rows), key=lambda device: (device.created_at or 0, device.id))


def replace_all(tx: Connection, player_id: str, devices: Sequence[Device]) -> None:
    first, *further = devices
    update_player(tx, player_id, token_digest=first.token_digest, token_created_at=first.created_at)
    tx.execute(delete(player_tokens).filter_by(player_id=player_id))
    if further:
        rows = [{"player_id": player_id, **device._asdict()} for device in further]
        tx.execute(insert(player_tokens), rows)


def remember_cut_off(tx: Connection, player_id: str, device_id: str, kept: int) -> None:
    earlier = tx.scalar(_CUT_OFF, {"player_id": player_id}) or ""
    update_player(tx, player_id, cut_off_devices=" ".join([*earlier.split(), device_id][-kept:]))


def find_standing(database: Database, player_id: str) -> tuple[bool, list[str]]:
    """Return whether the player is suspended, and the ids of the devices that were cut off."""
    for cut_off, suspended in database.read_prepared(_STANDING, player_id=player_id):
        return suspended, (cut_off or "").split()
    return False, []
