"""Apply the rules of rated matches. The ratings themselves are another feature's."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from whist_api.core.context import Context
from whist_api.features.accounts.models import Caller
from whist_api.features.matches.models import MatchStatus, StoredMatch
from whist_api.features.matches.queries import listings
from whist_api.features.matches.service.access import MatchNotFound
from whist_api.features.matches.service.update import Change, update_match
from whist_api.rules import hosting
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Invalid, Reason
from whist_api.rules.seats import Seat
from whist_api.rules.setup import Setup

NO_HELP = {"undo": False, "hints": False}
_UNFINISHED = listings.Filters(status=MatchStatus.ACTIVE, rated=True)


def check_may_be_rated(
    caller: Caller,
    controllers: Mapping[Seat, Controller],
    settings: Mapping[str, Any],
    setup: Setup,
) -> None:
    """Refuse a new match unless it has one player, three computers, fresh cards and no help."""
    people = [one for one in controllers.values() if one is not Controller.COMPUTER]
    errors = [
        (field, Reason("not_with_rated", variant=variant))
        for field, variant, is_wrong in [
            ("rated", "player", caller.player is None),
            ("seats", "seats", people != [Controller.CLIENT]),
            *((f"settings.{name}", "help", settings.get(name)) for name in NO_HELP),
            ("setup", "setup", setup.prearranged or setup.first_dealer),
        ]
        if is_wrong
    ]
    if errors:
        raise Invalid("conflicting_settings", errors)


def has_hand_at_stake(stored: StoredMatch, seat: Seat) -> bool:
    """Return True if the seat's player has begun a rated hand that leaving would forfeit."""
    table, deal = stored.table, stored.match.deal
    if seat not in stored.rated_players or table.over or not table.hand or not deal:
        return False
    played = {*deal.hands[seat]}.intersection(table.hand.played)
    return 0 < len(played) < TRICKS_IN_HAND and played.issubset(table.chosen_cards)


def abandon_other_solos(context: Context, new: StoredMatch) -> None:
    """Leave the player of a new rated solo match with only their latest one unfinished.

    It runs once the new match is stored, so of two that are created together, one sees both.
    """
    player_id = new.credentials.host_player_id
    if not new.is_rated_solo or player_id is None:
        return
    unfinished = listings.find_all(context.database, player_id, _UNFINISHED)
    solos = [stored for _, stored in unfinished if stored.is_rated_solo]
    solos.sort(key=lambda stored: (stored.table.created_at, stored.table.id == new.table.id))
    for stored in solos[:-1]:
        with suppress(MatchNotFound):
            abandon_if_rated_solo(context, stored)


def abandon_if_rated_solo(context: Context, stored: StoredMatch) -> StoredMatch:
    """End an unfinished rated solo match, so that the hand in play is rated. Return the match."""

    def change(stored: StoredMatch) -> Change:
        return Change(
            stored if stored.table.over else stored.with_match(hosting.abandon(stored.match))
        )

    if not stored.is_rated_solo or stored.table.over:
        return stored
    return update_match(context, stored, change).stored
