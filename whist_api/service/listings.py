"""The list of a player's or a key's matches."""

from dataclasses import replace
from typing import NamedTuple, NewType

from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.rules.types import Json, Millis
from whist_api.service.auth import Caller
from whist_api.service.context import Context
from whist_api.storage import listings
from whist_api.storage.listings import Cursor, Filters
from whist_api.storage.stored import StoredMatch

NamedSeats = NewType("NamedSeats", Json)


class ListedMatch(NamedTuple):
    stored: StoredMatch
    updated_at: Millis
    seat: Seat | None
    is_host: bool
    is_key: bool = False


def named_seats(stored: StoredMatch, for_key: bool) -> NamedSeats:
    seats: Json = {}
    for seat, sitting in stored.table.seats.items():
        seats[seat] = {"name": sitting.name, "controller": sitting.controller}
        if for_key:
            seats[seat]["player_id"] = stored.credentials.players.get(seat)
    return NamedSeats(seats)


def list_matches(
    context: Context, caller: Caller, filters: Filters
) -> tuple[list[ListedMatch], Cursor | None]:
    """A page of the caller's matches, and the cursor of the next page, if there is one."""
    owner_id, limit = caller.owner_id, filters.limit
    assert owner_id
    if filters.player_id and not caller.is_key:
        raise Refused(Reason("forbidden", variant="key"))
    rows = listings.find_page(context.database, owner_id, replace(filters, limit=limit + 1))
    page = []
    for cursor, stored in rows[:limit]:
        seat = stored.credentials.owners.get(filters.player_id or owner_id)
        is_host = stored.credentials.is_host(owner_id)
        page.append(ListedMatch(stored, cursor.updated_at, seat, is_host, caller.is_key))
    return page, rows[limit - 1][0] if len(rows) > limit else None
