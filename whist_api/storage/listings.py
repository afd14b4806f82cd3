"""The lists of matches that players and keys read, kept in step with each change."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Text, bindparam, delete, func, select, tuple_, update

from whist_api.rules.table import Millis, Table
from whist_api.storage import formats
from whist_api.storage.database import Database, Write, inserting, writing
from whist_api.storage.stored import StoredMatch
from whist_api.storage.tables import listings, matches


class MatchStatus(StrEnum):
    ACTIVE = "active"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Place(NamedTuple):
    """Where a match stands in a list."""

    updated_at: Millis
    match_id: str


@dataclass(frozen=True, slots=True)
class Search:
    status: MatchStatus | None = None
    your_turn: bool | None = None
    external_id: str | None = None
    cursor: Place | None = None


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


def following(before: StoredMatch | None, after: StoredMatch, now: Millis) -> list[Write]:
    table, owners = after.table, after.locks.owners
    owners_before = before.locks.owners if before else {}
    if not owners and not owners_before:
        return []
    shared = {"match_id": table.id, "status": _status(table).value, "updated_at": now}
    if owners == owners_before:
        return [writing(_TOUCH, **shared, waiting_for=",".join(table.waiting_for))]
    writes = [writing(_CLEAR, match_id=table.id)] if owners_before else []
    return writes + [
        inserting(
            listings,
            **shared,
            owner_id=owner_id,
            seat=seat and seat.value,
            external_id=after.external_id if after.locks.is_host(owner_id) else None,
            your_turn=seat in table.waiting_for,
        )
        for owner_id, seat in owners.items()
    ]


def _status(table: Table) -> MatchStatus:
    if table.abandoned:
        return MatchStatus.ABANDONED
    return MatchStatus.FINISHED if table.outcome else MatchStatus.ACTIVE


def page(
    database: Database, owner_id: str, search: Search, limit: int
) -> list[tuple[Place, StoredMatch]]:
    """The owner's matches, latest activity first."""
    place = (listings.c.updated_at, listings.c.match_id)
    state = select(matches.c.state).where(matches.c.id == listings.c.match_id).scalar_subquery()
    query = select(*place, state).where(listings.c.owner_id == owner_id)
    if search.status:
        query = query.where(listings.c.status == search.status.value)
    if search.your_turn is not None:
        query = query.where(listings.c.your_turn if search.your_turn else ~listings.c.your_turn)
    if search.external_id is not None:
        query = query.where(listings.c.external_id == search.external_id)
    if search.cursor:
        query = query.where(tuple_(*place) < tuple(search.cursor))
    rows = database.read(query.order_by(*(column.desc() for column in place)).limit(limit))
    return [(Place(at, match_id), formats.load_match(text)) for at, match_id, text in rows]
