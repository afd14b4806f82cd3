"""Keep each player's and key's list of matches in step with every change, and read it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
    tuple_,
    update,
)

from whist_api.db.database import Database
from whist_api.db.writes import Prepared, Write, WriteConflict
from whist_api.features.matches import formats
from whist_api.features.matches.models import MatchStatus, StoredMatch, status_of
from whist_api.features.matches.tables import listings, matches
from whist_api.rules.seats import Seat
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

Cursor = tuple[Millis, str]  # a match's place in a list: its last change, and its id


@dataclass(frozen=True, slots=True)
class Filters:
    status: MatchStatus | None = None
    your_turn: bool | None = None
    external_id: str | None = None
    cursor: Cursor | None = None
    limit: int = 20
    since: Millis | None = None
    player_id: str | None = None  # of a key's matches, those in which this player sat
    with_hidden: bool = False
    seated: bool | None = None
    rated: bool | None = None
    oldest_first: bool = False


_INSERT = insert(listings)
_TOUCH = (
    update(listings)
    .where(listings.c.match_id == bindparam("id"))
    .values(
        your_turn=bindparam("waiting_for", type_=Text).contains(
            func.coalesce(listings.c.seat, "nobody")
        )
    )
)


def sync(before: StoredMatch | None, after: StoredMatch, now: Millis) -> list[Write]:
    """Return the writes that bring a changed match's listings up to date."""
    table, seats = after.table, _seats(after)
    same_owners = before and before.credentials is after.credentials
    if same_owners and not seats:
        return []
    seats_before = _seats(before) if before else {}
    if before and before.table.over:
        # A result keeps its date, and all that can happen to it is that a player is deleted.
        gone = seats_before.keys() - seats.keys()
        return [partial(_delete, match_id=table.id, owner_id=owner_id) for owner_id in gone]

    shared = {"status": status_of(table).value, "updated_at": now}
    if same_owners:
        waiting_for = ",".join(table.waiting_for)
        return [Prepared(_TOUCH, {"id": table.id, "waiting_for": waiting_for, **shared})]
    writes: list[Write] = [partial(_delete, match_id=table.id)] if seats_before else []
    for owner_id, seat in seats.items():
        row = {
            "match_id": table.id,
            "owner_id": owner_id,
            "seat": seat and seat.value,
            "external_id": after.external_id if after.credentials.is_host(owner_id) else None,
            "your_turn": seat in table.waiting_for,
            "lost_seat": owner_id in after.credentials.former_players,
            "hidden": owner_id not in after.credentials.owners,
            "rated": table.rated,
        }
        writes.append(Prepared(_INSERT, row | shared))
    return writes


def check_unlisted(tx: Connection, player_id: str) -> None:
    """Raise WriteConflict if the player is still in any match."""
    if tx.scalar(select(listings.c.match_id).filter_by(owner_id=player_id).limit(1)):
        raise WriteConflict


def _delete(tx: Connection, **columns: str) -> None:
    tx.execute(delete(listings).filter_by(**columns))


def _seats(stored: StoredMatch) -> dict[str, Seat | None]:
    """Map each player and key that has a listing to its seat."""
    return dict.fromkeys(stored.credentials.former_players) | stored.credentials.owners


def find_all(
    database: Database, owner_id: str, filters: Filters
) -> Iterator[tuple[Cursor, StoredMatch]]:
    """Yield each of the owner's matches once, the oldest first, reading a page at a time."""
    # A live match moves to the end whenever it changes, so it is never missed but can come twice.
    seen_live: set[str] = set()
    filters = replace(filters, oldest_first=True)
    while page := find_page(database, owner_id, filters):
        for cursor, stored in page:
            if stored.table.id not in seen_live:
                yield cursor, stored
            if not stored.table.over:
                seen_live.add(stored.table.id)
        filters = replace(filters, cursor=page[-1][0])


def find_last_change(database: Database, match_id: str, owner_id: str) -> Millis | None:
    query = select(listings.c.updated_at).filter_by(match_id=match_id, owner_id=owner_id)
    rows = database.read(query)
    return rows[0][0] if rows else None


def find_page(
    database: Database, owner_id: str, filters: Filters
) -> list[tuple[Cursor, StoredMatch]]:
    """Return a page of the owner's matches, latest activity first."""
    position = (listings.c.updated_at, listings.c.match_id)
    state = select(matches.c.state).where(matches.c.id == listings.c.match_id).scalar_subquery()
    query = select(*position, state)
    own: FromClause = listings
    if filters.player_id:
        # The player's listings are the fewer, so they lead, and the key's own only confirms each.
        own = listings.alias("own")
        query = query.join_from(listings, own, own.c.match_id == listings.c.match_id).where(
            listings.c.owner_id == filters.player_id,
            listings.c.seat.is_not(None) | listings.c.lost_seat,
        )
    query = query.where(own.c.owner_id == owner_id, *_conditions(filters))
    if not filters.with_hidden:
        query = query.where(~own.c.hidden)
    if filters.external_id is not None:
        query = query.where(own.c.external_id == filters.external_id)
    if filters.cursor:
        place = tuple_(*position)
        query = query.where(
            place > filters.cursor if filters.oldest_first else place < filters.cursor
        )
    order = (column.asc() if filters.oldest_first else column.desc() for column in position)
    rows = database.read(query.order_by(*order).limit(filters.limit))
    return [
        ((time, match_id), formats.load_match(text)) for time, match_id, text in cooperative(rows)
    ]


def _conditions(filters: Filters) -> Iterator[ColumnElement[bool]]:
    if filters.since is not None:
        yield listings.c.updated_at >= filters.since
    if filters.status:
        yield listings.c.status == filters.status.value
    if filters.your_turn is not None:
        yield listings.c.your_turn if filters.your_turn else ~listings.c.your_turn
    if filters.rated is not None:
        yield listings.c.rated == filters.rated
    if filters.seated is not None:
        has_seat: ColumnElement[bool] = listings.c.seat.is_not(None)
        if filters.with_hidden:
            has_seat |= listings.c.lost_seat
        yield has_seat if filters.seated else ~has_seat
