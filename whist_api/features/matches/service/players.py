"""Carry a player's suspension or new name to the tables at which they sit."""

from collections.abc import Iterator
from contextlib import suppress

from whist_api.core.context import Context
from whist_api.features.accounts.queries import find_players
from whist_api.features.matches.models import MatchStatus, StoredMatch
from whist_api.features.matches.queries import listings
from whist_api.features.matches.service.access import MatchNotFound
from whist_api.features.matches.service.seating import give_up_seat
from whist_api.features.matches.service.update import Change, update_match
from whist_api.rules import hosting, seating
from whist_api.rules.occupants import default_name
from whist_api.rules.table import Pause
from whist_api.runtime.concurrency import cooperative

_LIVE = listings.Filters(status=MatchStatus.ACTIVE)


def leave_live_tables(context: Context, player_id: str) -> None:
    """Give up each of the player's seats, and end any pause that only they could have ended."""

    def resume(stored: StoredMatch) -> Change:
        is_held = stored.table.pause is Pause.REQUESTED and not stored.table.over
        return Change(stored.with_match(hosting.resume(stored.match)) if is_held else stored)

    for stored in _live_tables(context, player_id):
        with suppress(MatchNotFound):
            give_up_seat(context, stored, player_id)
            if stored.credentials.is_host(player_id):
                update_match(context, stored, resume)


def rename_live_seats(context: Context, player_id: str) -> None:
    """Show the player's own name at each of their live tables, in place of any other."""

    def change(stored: StoredMatch) -> Change:
        seat = stored.credentials.owners.get(player_id)
        found = find_players(context.database, [player_id])
        if seat is None or not found or stored.table.over:
            return Change(stored)
        name = found[0].name or default_name(seat)
        return Change(stored.with_match(seating.rename(stored.match, seat, name)))

    for stored in _live_tables(context, player_id):
        with suppress(MatchNotFound):
            update_match(context, stored, change)


def _live_tables(context: Context, player_id: str) -> Iterator[StoredMatch]:
    for _, stored in cooperative(listings.find_all(context.database, player_id, _LIVE)):
        yield stored
