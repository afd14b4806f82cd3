"""Players and their records."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, select, update

from whist_api.rules.settings import Difficulty, Settings
from whist_api.storage import formats
from whist_api.storage.database import Database, Write, bind, insert_row
from whist_api.storage.tables import api_keys, listings, players, records


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    key_id: str | None  # None as well once that key is revoked
    name: str | None
    settings: Settings


class Record(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0


_PLAYERS = select(players.c.id, api_keys.c.id, players.c.name, players.c.settings).outerjoin(
    api_keys, (api_keys.c.id == players.c.key_id) & api_keys.c.revoked_at.is_(None)
)
_BY_DIGEST = _PLAYERS.where(players.c.token_digest == bindparam("digest"))
_SET_SETTINGS = (
    update(players)
    .where(players.c.id == bindparam("players_id"))
    .values(settings=bindparam("players_settings"))
)
_INCREMENT = (
    update(records)
    .where(
        records.c.player_id == bindparam("records_player_id"),
        records.c.difficulty == bindparam("records_difficulty"),
    )
    .values({name: records.c[name] + bindparam(f"records_{name}") for name in Record._fields})
)


def insert_player(player: Player, token_digest: str) -> list[Write]:
    row = {"id": player.id, "key_id": player.key_id, "name": player.name}
    settings, blank = formats.dump_settings(player.settings), Record()._asdict()
    return [
        insert_row(players, **row, token_digest=token_digest, settings=settings),
        *(
            insert_row(records, player_id=player.id, difficulty=at.value, **blank)
            for at in Difficulty
        ),
    ]


def find(database: Database, token_digest: str) -> Player | None:
    rows = database.read_prepared(_BY_DIGEST, digest=token_digest)
    return _player(rows[0]) if rows else None


def find_by_ids(database: Database, ids: Collection[str]) -> list[Player]:
    return [_player(row) for row in database.read(_PLAYERS.where(players.c.id.in_(ids)))]


def _player(row: Sequence[Any]) -> Player:
    player_id, key_id, name, settings = row
    return Player(player_id, key_id, name, formats.load_settings(settings))


def save_settings(player_id: str, settings: Settings) -> Write:
    return bind(_SET_SETTINGS, id=player_id, settings=formats.dump_settings(settings))


def update_player(database: Database, before: Player, after: Player) -> None:
    """Write only what changed, so that a new name cannot undo another device's new settings."""
    changes: dict[str, str | None] = {}
    if after.name != before.name:
        changes["name"] = after.name
    if after.settings != before.settings:
        changes["settings"] = formats.dump_settings(after.settings)
    if changes:
        database.execute(update(players).where(players.c.id == after.id).values(changes))


def increment_record(player_id: str, difficulty: Difficulty, more: Record) -> Write:
    return bind(_INCREMENT, player_id=player_id, difficulty=difficulty.value, **more._asdict())


def find_record(database: Database, player_id: str) -> dict[Difficulty, Record]:
    query = select(records).where(records.c.player_id == player_id)
    found = {row.difficulty: Record(row.won, row.lost, row.drawn) for row in database.read(query)}
    return {difficulty: found.get(difficulty, Record()) for difficulty in Difficulty}


def delete_player(database: Database, player_id: str) -> None:
    with database.transaction() as connection:
        connection.execute(delete(listings).where(listings.c.owner_id == player_id))
        connection.execute(delete(players).where(players.c.id == player_id))
