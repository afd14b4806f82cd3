"""Read and write tournaments and their boards."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields
from typing import Any

import orjson
from sqlalchemy import (
    Connection,
    Select,
    Update,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    tuple_,
    union,
    update,
)

from whist_api.db.database import Database
from whist_api.db.formats import dump, dump_settings, load_settings
from whist_api.db.writes import WriteConflict, insert_or_conflict, require_row
from whist_api.features.matches.formats import dump_board, load_board
from whist_api.features.tournaments.models import Format, Movement, Tournament
from whist_api.features.tournaments.tables import boards, entries, tournaments
from whist_api.rules.names import clean_name
from whist_api.rules.setup import StockedDeal
from whist_api.rules.types import Millis

_AT_ONCE: Millis = 0
_row = tournaments.c
_NAMES = [field.name for field in fields(Tournament)]
_ALL = select(_row.pairs, *(_row[name] for name in _NAMES))
_BY_ID = _ALL.where(_row.id == bindparam("id"))
_DUE = select(_row.id).where(_row.due_at <= bindparam("now")).order_by(_row.due_at)
_OPEN_DUE = _DUE.where(_row.closed_at.is_(None)).limit(bindparam("limit"))
_CLOSED_DUE = _DUE.where(_row.closed_at.is_not(None)).limit(bindparam("limit"))
_MARK_DELETED = update(tournaments).where(~_row.deleted).values(deleted=True, due_at=_AT_ONCE)
_NEXT_DUE = case(
    ((_row.round > 0) & (_row.hands_in_play == 0), _AT_ONCE),
    ((_row.round == 0) & _row.scheduled, _row.starts_at),
    else_=_row.closes_at,
)


def insert_tournament(tx: Connection, tournament: Tournament, deals: Sequence[StockedDeal]) -> None:
    """Raise WriteConflict if there is already one with this id."""
    is_pairs = tournament.format is Format.PAIRS
    row = asdict(tournament) | {
        "format": (Format.DUPLICATE if is_pairs else tournament.format).value,
        "pairs": is_pairs,
        "movement": tournament.movement.value,
        "settings": dump_settings(tournament.settings),
        "metadata": None if tournament.metadata is None else dump(tournament.metadata),
        "labels": dump(tournament.labels) if any(tournament.labels) else None,
        "due_at": tournament.starts_at if tournament.scheduled else tournament.closes_at,
    }
    insert_or_conflict(tx, tournaments, **row)
    rows = [
        {"tournament_id": tournament.id, "number": number, "board": dump_board(deal)}
        for number, deal in enumerate(deals, start=1)
    ]
    if rows:
        tx.execute(insert(boards), rows)


def find(database: Database, tournament_id: str) -> Tournament | None:
    rows = database.read_prepared(_BY_ID, id=tournament_id)
    return _tournament(rows[0]) if rows else None


def count(database: Database) -> int:
    return int(database.read(select(func.count()).where(~_row.deleted))[0][0])


def find_versions(database: Database, ids: Collection[str]) -> dict[str, int]:
    query = select(_row.id, _row.version).where(_row.id.in_(ids), ~_row.deleted)
    return {row.id: row.version for row in database.read(query)}


def find_revisions(database: Database, ids: Collection[str]) -> dict[str, int]:
    query = select(_row.id, _row.version + _row.progress).where(_row.id.in_(ids), ~_row.deleted)
    return {row.id: row[1] for row in database.read(query)}


def _tournament(row: Sequence[Any]) -> Tournament:
    is_pairs, *rest = row
    values = dict(zip(_NAMES, rest, strict=True))
    values["name"] = clean_name(values["name"])  # an older release stored any text
    values["format"] = Format.PAIRS if is_pairs else Format(values["format"])
    values["movement"] = Movement(values["movement"])
    values["metadata"] = values["metadata"] and orjson.loads(values["metadata"])
    values["labels"] = orjson.loads(values["labels"]) if values["labels"] else ()
    values["settings"] = load_settings(values["settings"])
    return Tournament(**values)


def find_page(
    database: Database,
    owner_id: str,
    is_key: bool,
    after: tuple[Millis, str] | None,
    limit: int,
    with_withdrawn: bool = False,
    external_id: str | None = None,
) -> list[Tournament]:
    """List those that a key hosts, or a player hosts or is entered in, the newest first."""
    query = _ALL.where(~_row.deleted)
    if is_key:
        query = query.where(_row.key_id == owner_id)
    else:
        hosted = select(_row.id).where(_row.host_player_id == owner_id).correlate(None)
        entered = select(entries.c.tournament_id).where(entries.c.player_id == owner_id)
        if not with_withdrawn:
            entered = entered.where(~entries.c.withdrawn)
        query = query.where(_row.id.in_(union(hosted, entered)))
    if external_id:
        is_host = (_row.key_id if is_key else _row.host_player_id) == owner_id
        query = query.where(_row.external_id == external_id, is_host)
    return _newest_first(database, query, after, limit)


def find_events(
    database: Database,
    series_id: str,
    key_id: str | None,
    after: tuple[Millis, str] | None,
    limit: int,
) -> list[Tournament]:
    """List a series' tournaments, the newest first."""
    query = _ALL.filter_by(series_id=series_id, key_id=key_id, deleted=False)
    return _newest_first(database, query, after, limit)


def _newest_first(
    database: Database,
    query: Select[*tuple[Any, ...]],
    after: tuple[Millis, str] | None,
    limit: int,
) -> list[Tournament]:
    if after:
        query = query.where(tuple_(_row.created_at, _row.id) < after)
    rows = database.read(query.order_by(_row.created_at.desc(), _row.id.desc()).limit(limit))
    return [_tournament(row) for row in rows]


def list_unstartable(database: Database, host_id: str) -> list[str]:
    """List the drives that only this player can start."""
    query = select(_row.id).filter_by(host_player_id=host_id, key_id=None, closed_at=None)
    rows = database.read(query.filter_by(format=Format.DRIVE.value, round=0, scheduled=False))
    return [tournament_id for (tournament_id,) in rows]


def forget_labels(tx: Connection, host_id: str) -> None:
    """Erase a host's `external_id` and `metadata`, unless an API key hosts with them."""
    hosted = update(tournaments).filter_by(host_player_id=host_id, key_id=None)
    tx.execute(hosted.values(external_id=None, metadata=None))


def count_unclosed(database: Database, host_id: str, is_key: bool) -> int:
    host = _row.key_id if is_key else _row.host_player_id
    query = select(func.count()).where(host == host_id, _row.closed_at.is_(None))
    return int(database.read(query)[0][0])


def list_due(database: Database, now: Millis, limit: int, closed: bool) -> list[str]:
    rows = database.read_prepared(_CLOSED_DUE if closed else _OPEN_DUE, now=now, limit=limit)
    return [tournament_id for (tournament_id,) in rows]


def list_boards(database: Database, tournament_id: str) -> list[StockedDeal]:
    query = select(boards.c.board).where(boards.c.tournament_id == tournament_id)
    return [load_board(text) for (text,) in database.read(query.order_by(boards.c.number))]


def find_board(database: Database, tournament_id: str, number: int) -> StockedDeal | None:
    query = select(boards.c.board).filter_by(tournament_id=tournament_id, number=number)
    rows = database.read(query)
    return load_board(rows[0][0]) if rows else None


def admit(tx: Connection, tournament_id: str, max_entrants: int) -> None:
    """Raise WriteConflict if the tournament is full, has closed or takes no more entries."""
    is_in_time = (_row.round == 0) | (_row.late_entry & (_row.round < _row.boards))
    has_room = _next_version(tournament_id).where(is_in_time, _row.entrants < max_entrants)
    require_row(tx.execute(has_room.values(entrants=_row.entrants + 1)))


def release(tx: Connection, tournament_id: str) -> None:
    require_row(tx.execute(_next_version(tournament_id).values(entrants=_row.entrants - 1)))


def raise_version(tx: Connection, tournament_id: str) -> None:
    require_row(tx.execute(_next_version(tournament_id)))


def edit(tx: Connection, tournament: Tournament, **values: object) -> None:
    """Raise WriteConflict if its times have changed, or it has started, since it was read."""
    seen = {name: getattr(tournament, name) for name in ("starts_at", "closes_at", "scheduled")}
    is_unchanged = (_row.round > 0) == (tournament.round > 0)
    unchanged = _next_version(tournament.id).filter_by(**seen).where(is_unchanged)
    require_row(tx.execute(unchanged.values(**values)))
    reset_due_at(tx, tournament.id)


def replace_links(tx: Connection, tournament_id: str, invite: str, spectator: str) -> None:
    tx.execute(
        _with_progress(tournament_id).values(invite_digest=invite, spectator_digest=spectator)
    )


def reset_due_at(tx: Connection, tournament_id: str) -> None:
    tx.execute(_if_open(tournament_id).values(due_at=_NEXT_DUE))


def claim(tx: Connection, tournament_id: str, now: Millis, until: Millis) -> None:
    """Keep other workers from a due tournament, or raise WriteConflict if one has claimed it."""
    require_row(tx.execute(_if_open(tournament_id).where(_row.due_at <= now).values(due_at=until)))


def note_progress(tx: Connection, tournament_id: str) -> None:
    require_row(tx.execute(_with_progress(tournament_id)))


def start_round(tx: Connection, tournament: Tournament, tables: int) -> None:
    """Raise WriteConflict if anything has changed since `tournament` was read."""
    unchanged = _next_version(tournament.id).filter_by(version=tournament.version)
    started = unchanged.values(round=_row.round + 1, hands_in_play=tables, due_at=_row.closes_at)
    require_row(tx.execute(started))


def start_hand(tx: Connection, tournament_id: str) -> None:
    if_open = _with_progress(tournament_id).where(_row.closed_at.is_(None))
    require_row(tx.execute(if_open.values(hands_in_play=_row.hands_in_play + 1)))


def end_hand(tx: Connection, tournament_id: str) -> None:
    """Count a hand as over. The last of a round makes the tournament due."""
    ends_a_round = (_row.round > 0) & (_row.hands_in_play == 1)
    due_at = case((ends_a_round, _AT_ONCE), else_=_row.due_at)
    ended = _with_progress(tournament_id).values(hands_in_play=_row.hands_in_play - 1)
    require_row(tx.execute(ended.values(due_at=due_at)))


def close(tx: Connection, tournament_id: str, now: Millis) -> int | None:
    """Close it, and return the round that this breaks off, if any."""
    counted = case(
        (_row.format != Format.DRIVE.value, _row.boards),
        (_row.hands_in_play > 0, _row.round - 1),
        else_=_row.round,
    )
    closed = _next_version(tournament_id).values(
        closed_at=now, due_at=_AT_ONCE, counted_boards=counted
    )
    row = tx.execute(closed.returning(_row.round, _row.counted_boards)).first()
    if row is None:
        raise WriteConflict
    return row.round if row.round > row.counted_boards else None


def clear_due_at(tx: Connection, tournament_id: str) -> None:
    """Take a closed tournament off the job's list, unless it has just been deleted."""
    tx.execute(_update(tournament_id).where(~_row.deleted).values(due_at=None))


def postpone(tx: Connection, tournament_id: str, until: Millis) -> None:
    tx.execute(_update(tournament_id).values(due_at=until))


def mark_deleted(tx: Connection, tournament_id: str) -> None:
    tx.execute(_MARK_DELETED.filter_by(id=tournament_id))


def mark_expired(tx: Connection, closed_before: Millis) -> None:
    tx.execute(_MARK_DELETED.where(_row.closed_at < closed_before))


def delete_tournament(tx: Connection, tournament_id: str) -> None:
    """Delete it, unless its series has yet to count it."""
    tx.execute(delete(tournaments).filter_by(id=tournament_id, count_at=None))


def _update(tournament_id: str) -> Update:
    return update(tournaments).filter_by(id=tournament_id)


def _with_progress(tournament_id: str) -> Update:
    return _update(tournament_id).values(progress=_row.progress + 1)


def _if_open(tournament_id: str) -> Update:
    return _update(tournament_id).where(_row.closed_at.is_(None))


def _next_version(tournament_id: str) -> Update:
    return _if_open(tournament_id).values(version=_row.version + 1)
