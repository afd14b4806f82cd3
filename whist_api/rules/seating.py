"""People coming and going: joining, being replaced, being away and returning."""

from dataclasses import replace

from whist_api.rules import events, flow, refusals
from whist_api.rules.match import Match
from whist_api.rules.occupants import (
    Controller,
    GivenSeat,
    Occupant,
    default_name,
    occupant_for,
    usual_difficulty,
)
from whist_api.rules.reasons import Reason, Refused, refuse_if
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Pause


def join(match: Match, seat: Seat, name: str | None) -> Match:
    if match.table.over:
        # The invite opens a successor too, and its holder has no other way to learn of one.
        raise Refused(Reason("match_over", next_match_id=match.table.next_match_id))
    sitting = match.table.seats[seat]
    if sitting.controller is not Controller.OPEN:
        raise Refused(Reason("seat_taken"))
    guest = replace(sitting, controller=Controller.CLIENT, name=name or sitting.name)
    table = match.table.with_occupant(seat, guest)
    return _go_on(match.changed(table, events.SeatJoined(seat)))


def reassign(
    match: Match, seat: Seat, controller: Controller, difficulty: Difficulty | None
) -> Match:
    """Give a seat to a computer, or open it for a new guest."""
    table, before = match.table, match.table.seats[seat]
    refuse_if(refusals.over(table))
    if controller is Controller.COMPUTER and seat is table.only_client:
        raise Refused(Reason("last_client_seat"))

    controllers = {at: sitting.controller for at, sitting in table.seats.items()}
    name = before.name if controller is before.controller else None
    given = GivenSeat(controller, name, difficulty)
    after = occupant_for(seat, given, controllers | {seat: controller}, table.settings)
    reopened = controller is Controller.OPEN and before.controller is not Controller.OPEN
    after = replace(after, reseated=before.reseated or reopened)
    if after == before and controller is Controller.COMPUTER:
        return match
    match = _reseat(match, seat, after)

    # A computer partner at its usual level changes with the company that it keeps.
    partner = table.seats[seat.partner]
    old_level = usual_difficulty(before.controller, table.settings)
    new_level = usual_difficulty(after.controller, table.settings)
    if partner.difficulty is old_level and new_level is not old_level:
        match = _reseat(match, seat.partner, replace(partner, difficulty=new_level))
    return flow.settle(match)


def _reseat(match: Match, seat: Seat, occupant: Occupant) -> Match:
    event = events.SeatChanged(seat, occupant.controller, occupant.difficulty)
    return match.changed(match.table.with_occupant(seat, occupant), event)


def mark_away(match: Match, seat: Seat) -> Match:
    table = match.table.with_occupant(seat, replace(match.table.seats[seat], away=True))
    return match.changed(table, events.SeatAway(seat))


def mark_back(match: Match, seat: Seat) -> Match:
    back = replace(match.table.seats[seat], away=False, missed_turns=0, has_left=False)
    return match.changed(match.table.with_occupant(seat, back), events.SeatReturned(seat))


def come_back(match: Match, seat: Seat) -> Match:
    refuse_if(refusals.over(match.table))
    return _go_on(mark_back(match, seat)) if match.table.seats[seat].away else match


def leave(match: Match, seat: Seat | None, was_host: bool) -> Match:
    """Forget a player, and let the others go on: the seat is played for, and its pause ends."""
    table = match.table
    if seat:
        table = table.with_occupant(
            seat, replace(table.seats[seat], name=default_name(seat), has_left=True)
        )
    match = match.changed(table, events.PlayerLeft(seat))
    if table.over:
        return match
    if seat and not table.seats[seat].away:
        match = mark_away(match, seat)
    if was_host and table.pause is Pause.REQUESTED:
        match = flow.resume_play(match)
    return flow.settle(match)


def _go_on(match: Match) -> Match:
    """Someone has arrived, which lifts a pause that was for want of anyone."""
    if match.table.pause is Pause.EVERYONE_AWAY:
        match = flow.resume_play(match)
    return flow.settle(match)
