"""Read and write players, their records, and API keys."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

import orjson
from sqlalchemy import Connection, bindparam, delete, func, insert, null, select, union_all, update

from whist_api.db.database import Database
from whist_api.db.formats import dump, dump_settings, load_settings
from whist_api.db.writes import insert_or_conflict
from whist_api.features.accounts.models import (
    DEFAULT_WEBHOOK_EVENTS,
    ApiKey,
    Player,
    PlayerDeleted,
    PlayerSuspended,
    Record,
    Records,
)
from whist_api.features.accounts.tables import api_keys, player_tokens, players, records
from whist_api.rules.names import clean_name
from whist_api.rules.settings import Difficulty, Settings
from whist_api.rules.types import Json, Millis

# The types of webhook that a key takes, with spaces between them.
WEBHOOK_EVENTS = func.coalesce(api_keys.c.webhook_events, " ".join(DEFAULT_WEBHOOK_EVENTS))
_KEY_IS_LIVE = api_keys.c.revoked_at.is_(None)
_KEY_BY_DIGEST = select(api_keys.c.id).where(
    _KEY_IS_LIVE,
    (api_keys.c.token_digest == bindparam("digest"))
    | (api_keys.c.old_token_digest == bindparam("digest"))
    & (api_keys.c.old_token_ends_at > bindparam("now")),
)
_KEYS_PAST_GRACE = select(api_keys.c.id).where(api_keys.c.old_token_ends_at <= bindparam("now"))
_PLAYERS = select(
    players.c.id,
    api_keys.c.id,
    players.c.name,
    players.c.settings,
    players.c.external_id,
    players.c.friends_settings,
    players.c.suspended,
    players.c.name_locked,
    players.c.listed,
).outerjoin(api_keys, (api_keys.c.id == players.c.key_id) & _KEY_IS_LIVE)
_PLAYER_BY_DIGEST = union_all(
    _PLAYERS.where(players.c.token_digest == bindparam("digest")),
    _PLAYERS.where(
        players.c.id == player_tokens.c.player_id,
        player_tokens.c.token_digest == bindparam("digest"),
    ),
)
_LOCK_PLAYERS = (
    _PLAYERS.with_only_columns(players.c.id, api_keys.c.id)
    .where(players.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(players.c.id)  # so that two transactions cannot deadlock
    .with_for_update(of=players, key_share=True)
)


def insert_player(
    tx: Connection, player: Player, token_digest: str, now: Millis, metadata: Json | None
) -> None:
    """Raise WriteConflict if the key has another player with this external id."""
    row = asdict(player) | {
        "settings": dump_settings(player.settings),
        "handle": player.handle,
        "metadata": _dump_metadata(metadata),
    }
    insert_or_conflict(tx, players, **row, token_digest=token_digest, token_created_at=now)
    blank = {"player_id": player.id, **Record()._asdict()}
    tx.execute(insert(records), [{"difficulty": level.value, **blank} for level in Difficulty])


def find_player(database: Database, token_digest: str) -> Player | None:
    rows = database.read_prepared(_PLAYER_BY_DIGEST, digest=token_digest)
    return _player(rows[0]) if rows else None


def find_players(database: Database, ids: Collection[str]) -> list[Player]:
    query = _PLAYERS.where(players.c.id.in_([*ids])).order_by(players.c.id)
    return [_player(row) for row in database.read(query)] if ids else []


def list_names(
    database: Database, after_id: str, limit: int
) -> list[tuple[str, str | None, str | None]]:
    """List the id, name and external id of every platform's players, in order of id."""
    query = select(players.c.id, players.c.name, players.c.external_id)
    rows = database.read(query.where(players.c.id > after_id).order_by(players.c.id).limit(limit))
    return [(row.id, clean_name(row.name), row.external_id) for row in rows]


def find_metadata(database: Database, ids: Collection[str]) -> dict[str, Json]:
    rows = database.read(select(players.c.id, players.c.metadata).where(players.c.id.in_(ids)))
    return {player_id: orjson.loads(text) for player_id, text in rows if text}


def list_players(
    database: Database, key_id: str, external_id: str | None, after_id: str | None, limit: int
) -> list[Player]:
    query = _PLAYERS.where(players.c.key_id == key_id)
    if external_id is not None:
        query = query.where(players.c.external_id == external_id)
    if after_id is not None:
        query = query.where(players.c.id > after_id)
    return [_player(row) for row in database.read(query.order_by(players.c.id).limit(limit))]


def _player(row: Sequence[Any]) -> Player:
    player_id, key_id, name, settings, external_id, for_friends, suspended, locked, listed = row
    return Player(
        id=player_id,
        key_id=key_id,
        name=clean_name(name),  # an older release stored any text
        settings=load_settings(settings),
        external_id=external_id,
        friends_settings=load_settings(for_friends) if for_friends else None,
        suspended=suspended,
        name_locked=locked,
        listed=listed,
    )


def update_player(tx: Connection, player_id: str, **values: object) -> None:
    tx.execute(update(players).filter_by(id=player_id).values(values))


def rename_unless_locked(tx: Connection, player_id: str, name: str | None) -> bool:
    statement = update(players).filter_by(id=player_id, name_locked=False).values(name=name)
    return tx.execute(statement).rowcount > 0


def save_metadata(tx: Connection, player_id: str, metadata: Json | None) -> None:
    update_player(tx, player_id, metadata=_dump_metadata(metadata))


def _dump_metadata(metadata: Json | None) -> str | None:
    return None if metadata is None else dump(metadata)


def save_settings(tx: Connection, player_id: str, settings: Settings) -> None:
    update_player(tx, player_id, settings=dump_settings(settings))


def save_friends_settings(tx: Connection, player_id: str, settings: Settings) -> None:
    update_player(tx, player_id, friends_settings=dump_settings(settings))


def lock_player_row(tx: Connection, player_id: str, even_if_suspended: bool = False) -> None:
    """Make the player's deletion or suspension wait for this transaction, or refuse if too late."""
    touch = update(players).filter_by(id=player_id).values(name=players.c.name)
    suspended = tx.scalar(touch.returning(players.c.suspended))
    if suspended is None:
        raise PlayerDeleted
    if suspended and not even_if_suspended:
        raise PlayerSuspended


def lock_players(tx: Connection, ids: Collection[str]) -> dict[str, str | None]:
    """Lock those of these players who still exist, and map each to their live key."""
    return dict(tx.execute(_LOCK_PLAYERS, {"ids": [*ids]}).all())


def delete_player(tx: Connection, player_id: str) -> None:
    tx.execute(delete(players).filter_by(id=player_id))


def add_result(tx: Connection, player_id: str, against: Difficulty | None, result: str) -> None:
    """Add 1 to `result`, a field of `Record`, against a level of computer or against people."""
    if against is None:
        update_player(tx, player_id, **{result: players.c[result] + 1})
    else:
        record = update(records).filter_by(player_id=player_id, difficulty=against.value)
        tx.execute(record.values({result: records.c[result] + 1}))


def find_records(database: Database, ids: Collection[str]) -> dict[str, Records]:
    by_level = select(records).where(records.c.player_id.in_(ids))
    against_people = select(players.c.id, null(), players.c.won, players.c.lost, players.c.drawn)
    rows = database.read(union_all(by_level, against_people.where(players.c.id.in_(ids))))
    found: dict[str, Records] = defaultdict(lambda: dict.fromkeys([*Difficulty, None], Record()))
    for player_id, level, *counts in rows:
        found[player_id][level and Difficulty(level)] = Record(*counts)
    return found


def insert_key(tx: Connection, key: ApiKey, token_digest: str, webhook_secret: str | None) -> None:
    row = key._asdict() | {"token_digest": token_digest, "webhook_secret": webhook_secret}
    del row["events"]
    tx.execute(insert(api_keys).values(**row, webhook_events=" ".join(key.events)))


def find_key_id(database: Database, token_digest: str, now: Millis) -> str | None:
    """Return the id of the key with this token, unless it is revoked."""
    rows = database.read_prepared(_KEY_BY_DIGEST, digest=token_digest, now=now)
    return rows[0][0] if rows else None


def is_key_live(database: Database, key_id: str | None) -> bool:
    return bool(database.read(select(api_keys.c.id).where(_KEY_IS_LIVE, api_keys.c.id == key_id)))


def only_key_creates_players(database: Database, key_id: str | None) -> bool:
    query = select(api_keys.c.id).where(api_keys.c.id == key_id, api_keys.c.key_creates_players)
    return key_id is not None and bool(database.read(query))


def count_players(database: Database) -> int:
    return int(database.read(select(func.count()).select_from(players))[0][0])


def list_keys(database: Database) -> list[ApiKey]:
    columns = (api_keys.c[name] for name in ApiKey._fields if name != "events")
    query = select(*columns, WEBHOOK_EVENTS.label("events")).order_by(api_keys.c.created_at)
    return [
        ApiKey(**row._asdict() | {"events": row.events.split()}) for row in database.read(query)
    ]


def update_live_key(tx: Connection, key_id: str, **values: object) -> bool:
    """Update a key, and return False if it is unknown or revoked."""
    statement = update(api_keys).where(_KEY_IS_LIVE, api_keys.c.id == key_id)
    return tx.execute(statement.values(values)).rowcount > 0


def rotate_key(tx: Connection, key_id: str, token_digest: str, old_ends_at: Millis) -> bool:
    old = {"old_token_digest": api_keys.c.token_digest, "old_token_ends_at": old_ends_at}
    return update_live_key(tx, key_id, token_digest=token_digest, **old)


def revoke_key(tx: Connection, key_id: str, now: Millis) -> bool:
    """Revoke a key, and return False if there is no such key."""
    revoked_at = func.coalesce(api_keys.c.revoked_at, now)
    statement = update(api_keys).filter_by(id=key_id).values(revoked_at=revoked_at)
    receiver = ("webhook_url", "webhook_secret", "old_webhook_secret", "webhook_disabled_at")
    return tx.execute(statement.values(dict.fromkeys(receiver))).rowcount > 0


def list_keys_past_grace(database: Database, now: Millis) -> list[str]:
    return [key_id for (key_id,) in database.read_prepared(_KEYS_PAST_GRACE, now=now)]


def forget_old_token(tx: Connection, key_id: str, now: Millis) -> None:
    statement = update(api_keys).filter_by(id=key_id).where(api_keys.c.old_token_ends_at <= now)
    tx.execute(statement.values(old_token_digest=None, old_token_ends_at=None))
