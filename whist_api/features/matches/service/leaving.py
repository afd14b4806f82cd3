"""Decide what leaving a seat costs. Both the warning and the leaving itself ask here."""

from enum import StrEnum

from whist_api.core.context import Context
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.queries import listings
from whist_api.features.matches.service.rated import has_hand_at_stake
from whist_api.features.matches.service.records import counted_seat
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import Seat
from whist_api.rules.table import Control
from whist_api.runtime.clock import DAY


class Cost(StrEnum):
    NOTHING = "nothing"
    LOSS = "loss"
    TRICKS = "tricks"
    RATING = "rating"


def cost_of_leaving(context: Context, stored: StoredMatch, seat: Seat) -> tuple[Cost, Reason]:
    """Return what it would cost to leave the seat now, and why."""
    cost, reason = _cost_in_results(context, stored, seat)
    if not has_hand_at_stake(stored, seat):
        return cost, reason
    if cost is Cost.LOSS:
        return cost, Reason("leaving_costs", variant="loss_and_rating")
    return Cost.RATING, Reason("leaving_costs", variant="rating")


def _cost_in_results(context: Context, stored: StoredMatch, seat: Seat) -> tuple[Cost, Reason]:
    table = stored.table
    if table.over:
        return _free("over")
    if table.hand is None:
        return _free("not_dealt")
    if table.plays_on:
        return _free("played_on")
    if table.organiser_id:
        return Cost.TRICKS, Reason("leaving_costs", variant="tricks")

    player_id = stored.credentials.players.get(seat)
    dealt_in_at = counted_seat(stored, player_id) if player_id else None
    if player_id is None or dealt_in_at is None:
        return _free("not_counted")
    is_unasked = table.previous_match_id and table.restarted_by is not dealt_in_at
    if is_unasked and dealt_in_at not in table.chose_a_card:
        return _free("rematch")
    if {*table.present} <= {seat}:
        return _free("alone")
    if _is_stuck(context, stored, seat, player_id):
        return _free("stuck")
    return Cost.LOSS, Reason("leaving_costs", variant="loss")


def _free(why: str) -> tuple[Cost, Reason]:
    return Cost.NOTHING, Reason("free_to_leave", variant=why)


def _is_stuck(context: Context, stored: StoredMatch, seat: Seat, player_id: str) -> bool:
    """Return True if the player cannot move the match on, and nobody else seems likely to."""
    table, credentials = stored.table, stored.credentials
    runs_it = table.control is Control.SHARED or credentials.is_host(player_id)
    if runs_it or table.deadline or seat in table.waiting_for:
        return False
    host_seat = credentials.owners.get(credentials.host_player_id or "", credentials.host_seat)
    if table.halted and not credentials.key_id and host_seat not in table.people:
        return True
    # A short pause, or a slow opponent, must not be a way out of a match that is going badly.
    changed_at = listings.find_last_change(context.database, table.id, player_id)
    return changed_at is not None and context.now() >= changed_at + DAY
