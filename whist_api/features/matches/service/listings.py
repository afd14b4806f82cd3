"""List a player's or a key's matches."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from whist_api.core.context import Context
from whist_api.features.accounts.models import Caller
from whist_api.features.matches.models import Departure, StoredMatch
from whist_api.features.matches.queries import listings, matches
from whist_api.features.matches.queries.listings import Cursor, Filters
from whist_api.features.matches.service.records import result_for
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.seats import Seat
from whist_api.rules.types import Millis


class ListedMatch(NamedTuple):
    stored: StoredMatch
    updated_at: Millis
    seat: Seat | None
    is_host: bool
    is_key: bool = False
    departure: Departure | None = None
    result: str | None = None


def list_matches(
    context: Context, caller: Caller, filters: Filters
) -> tuple[list[ListedMatch], Cursor | None]:
    """Return a page of the caller's matches, and the cursor of the next page if there is one."""
    owner_id, limit = caller.owner_id, filters.limit
    assert owner_id
    if filters.player_id and not caller.is_key:
        raise Refused(Reason("forbidden", variant="key"))
    rows = listings.find_page(context.database, owner_id, replace(filters, limit=limit + 1))
    page, player_id = [], filters.player_id or owner_id
    for (updated_at, _), stored in rows[:limit]:
        is_host = stored.credentials.is_host(owner_id)
        page.append(_listed(stored, updated_at, player_id, is_host, caller.is_key))
    return page, rows[limit - 1][0] if len(rows) > limit else None


def list_whole_history(
    context: Context, player_id: str
) -> Iterator[tuple[ListedMatch, list[ScoredHand]]]:
    """Yield every match that lists a player, with its scored hands if they may still read them."""
    database = context.database
    for (updated_at, _), stored in listings.find_all(
        database, player_id, Filters(with_hidden=True)
    ):
        owners = stored.credentials.owners
        is_host = stored.credentials.is_host(player_id)
        may_read = stored.table.last_result and player_id in owners
        hands = matches.list_hands(database, stored.table.id) if may_read else []
        yield _listed(stored, updated_at, player_id, is_host), hands


def _listed(
    stored: StoredMatch, updated_at: Millis, player_id: str, is_host: bool, is_key: bool = False
) -> ListedMatch:
    credentials, result = stored.credentials, result_for(stored, player_id)
    seat, departure = credentials.owners.get(player_id), credentials.departure_of(player_id)
    return ListedMatch(stored, updated_at, seat, is_host, is_key, departure, result)
