"""The lists of matches that players and keys read, kept in step with each change."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Text, bindparam, delete, func, select, tuple_, update

from whist_api.rules.table import Table
from whist_api.rules.types import Millis
from whist_api.storage import formats
from whist_api.storage.database import Database, Write, bind, insert_row
from whist_api.storage.stored import StoredMatch
from whist_api.storage.tables import listings, matches


class MatchStatus(StrEnum):
    ACTIVE = "active"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Cursor(NamedTuple):
    """Where a match stands in a list."""

    updated_at: Millis
    match_id: str


@dataclass(frozen=True, slots=True)
class Filters:
    status: MatchStatus | None = None
    your_turn: bool | None = None
    external_id: str | None = None
    cursor: Cursor | None = None
    limit: int = 20


_OF_MATCH = listings.c.match_id == bindparam("listings_match_id")
_CLEAR = delete(listings).where(_OF_MATCH)
_TOUCH = (
    update(listings)
    .where(_OF_MATCH)
    .values(
        status=bindparam("listings_status"),
        updated_at=bindparam("listings_updated_at"),
        your_turn=bindparam("listings_waiting_for", type_=Text).contains(
            func.coalesce(listings.c.seat, "nobody")
        ),
    )
)


def sync_listings(before: StoredMatch | None, after: StoredMatch, now: Millis) -> list[Write]:
    table, owners = after.table, after.credentials.owners
    owners_before = before.credentials.owners if before else {}
    if not owners and not owners_before:
        return []
    shared = {"match_id": table.id, "status": _status(table).value, "updated_at": now}
    if owners == owners_before:
        return [bind(_TOUCH, **shared, waiting_for=",".join(table.waiting_for))]
    writes = [bind(_CLEAR, match_id=table.id)] if owners_before else []
    return writes + [
        insert_row(
            listings,
            **shared,
            owner_id=owner_id,
            seat=seat and seat.value,
            external_id=after.external_id if after.credentials.is_host(owner_id) else None,
            your_turn=seat in table.waiting_for,
        )
        for owner_id, seat in owners.items()
    ]


def _status(table: Table) -> MatchStatus:
    if table.abandoned:
        return MatchStatus.ABANDONED
    return MatchStatus.FINISHED if table.outcome else MatchStatus.ACTIVE


def find_page(
    database: Database, owner_id: str, filters: Filters
) -> list[tuple[Cursor, StoredMatch]]:
    """The owner's matches, latest activity first."""
    position = (listings.c.updated_at, listings.c.match_id)
    state = select(matches.c.state).where(matches.c.id == listings.c.match_id).scalar_subquery()
    query = select(*position, state).where(listings.c.owner_id == owner_id)
    if filters.status:
        query = query.where(listings.c.status == filters.status.value)
    if filters.your_turn is not None:
        query = query.where(listings.c.your_turn if filters.your_turn else ~listings.c.your_turn)
    if filters.external_id is not None:
        query = query.where(listings.c.external_id == filters.external_id)
    if filters.cursor:
        query = query.where(tuple_(*position) < tuple(filters.cursor))
    rows = database.read(
        query.order_by(*(column.desc() for column in position)).limit(filters.limit)
    )
    return [(Cursor(at, match_id), formats.load_match(text)) for at, match_id, text in rows]
