"""Handle players who join, leave, are replaced, go away and return."""

from dataclasses import replace

from whist_api.rules import events, flow, refusals
from whist_api.rules.match import Match
from whist_api.rules.occupants import (
    Controller,
    GivenSeat,
    Occupant,
    default_difficulty,
    default_name,
    occupant_for,
)
from whist_api.rules.reasons import Reason, Refused, refuse_if
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import FormerName, Pause, Table


def join(match: Match, seat: Seat, name: str | None, is_alias: bool = False) -> Match:
    if match.table.over:
        # The invite opens a successor too, and its holder has no other way to learn of one.
        raise Refused(Reason("match_over", next_match_id=match.table.next_match_id))
    occupant = match.table.seats[seat]
    if occupant.controller is not Controller.OPEN:
        raise Refused(Reason("seat_taken"))
    guest = replace(
        occupant, controller=Controller.CLIENT, name=name or occupant.name, has_alias=is_alias
    )
    return _after_arrival(_change_seat(match, seat, guest, events.SeatJoined(seat)))


def reassign(
    match: Match,
    seat: Seat,
    controller: Controller,
    difficulty: Difficulty | None,
    name: str | None = None,
) -> Match:
    """Give a seat to a computer or a substitute, or open it for a new guest."""
    refuse_if(refusals.over(match.table))
    if controller is Controller.COMPUTER and seat is match.table.only_client:
        raise Refused(Reason("last_client_seat"))
    match = hand_over(match, seat, GivenSeat(controller, name, difficulty))
    return _after_arrival(match) if controller is Controller.CLIENT else flow.settle(match)


def leave(match: Match, seat: Seat, to: Controller = Controller.COMPUTER) -> Match:
    """Give the seat up, or in a match that is over, decline the rematch."""
    reason = refusals.leave(match.table, seat)
    if reason == refusals.ALREADY_LEFT:
        return match
    refuse_if(reason)
    if match.table.over:
        declining = replace(match.table.seats[seat], declined_rematch=True)
        return _change_seat(match, seat, declining, events.RematchDeclined(seat))
    left = hand_over(match, seat, GivenSeat(to))
    return flow.abandon(left) if leaving_abandons(match.table, seat) else flow.settle(left)


def leaving_abandons(table: Table, seat: Seat) -> bool:
    return not table.over and not table.plays_on and {*table.people} <= {seat}


def hand_over(match: Match, seat: Seat, given: GivenSeat) -> Match:
    """Put a new occupant in the seat, without moving the match on."""
    table, before = match.table, match.table.seats[seat]
    assert given.controller
    controllers = {other: occupant.controller for other, occupant in table.seats.items()}
    after = occupant_for(seat, given, controllers | {seat: given.controller}, table.settings)
    if after.controller is before.controller and after.controller is not Controller.CLIENT:
        after = replace(after, name=before.name)
    if after.difficulty and after.difficulty is before.difficulty:
        return match
    shows_the_hand = table.hand is not None and after.controller is not Controller.COMPUTER
    match = _reseat(match, seat, replace(after, reseated=before.reseated or shows_the_hand))

    # A computer partner at its default level gets the default that suits the new occupant.
    partner = table.seats[seat.partner]
    old_level = default_difficulty(before.controller, table.settings)
    new_level = default_difficulty(after.controller, table.settings)
    if partner.difficulty is old_level and new_level is not old_level:
        match = _reseat(match, seat.partner, replace(partner, difficulty=new_level))
    return match


def mark_away(match: Match, seat: Seat) -> Match:
    away = replace(match.table.seats[seat], away=True)
    return _change_seat(match, seat, away, events.SeatAway(seat))


def mark_back(match: Match, seat: Seat) -> Match:
    back = replace(match.table.seats[seat], away=False, missed_turns=0, player_deleted=False)
    return _change_seat(match, seat, back, events.SeatReturned(seat))


def come_back(match: Match, seat: Seat) -> Match:
    refuse_if(refusals.over(match.table))
    return _after_arrival(mark_back(match, seat)) if match.table.seats[seat].away else match


def rename(match: Match, seat: Seat, name: str) -> Match:
    """Put a player's own name on their seat. No clock moves, and the old name is not kept."""
    before = match.table.seats[seat]
    after = replace(before, name=name, has_alias=False)
    if after == before:
        return match
    event = events.SeatChanged(seat, after.controller, after.difficulty)
    return match.changed(match.table.with_occupant(seat, after), event)


def forget_player(match: Match, seat: Seat | None, was_host: bool) -> Match:
    """Let the others go on without a deleted player: the seat is played for, and its pause ends."""
    # The player may have had a seat earlier, and which is not known.
    forgotten = tuple(former._replace(name=None) for former in match.table.former_names)
    table = match.table._replace(former_names=forgotten)
    if seat:
        nameless = replace(table.seats[seat], name=default_name(seat), player_deleted=True)
        table = table.with_occupant(seat, nameless)
    match = match.changed(table, events.PlayerLeft(seat))
    if table.over:
        return match
    if seat and not table.seats[seat].away:
        match = mark_away(match, seat)
    if was_host and table.pause is Pause.REQUESTED:
        match = flow.resume_play(match)
    return flow.settle(match)


def _reseat(match: Match, seat: Seat, occupant: Occupant) -> Match:
    table, before = match.table, match.table.seats[seat]
    if table.hand and before.controller is not Controller.OPEN:
        table = table._replace(replaced=table.replaced | {(seat, before.difficulty)})
    event = events.SeatChanged(seat, occupant.controller, occupant.difficulty)
    return _change_seat(replace(match, table=table), seat, occupant, event)


def _change_seat(match: Match, seat: Seat, occupant: Occupant, event: events.Event) -> Match:
    before = match.table
    table = before.with_occupant(seat, replace(occupant, changed_at=before.version + 1))
    if occupant.name != before.seats[seat].name:
        table = table._replace(former_names=_with_former_name(before, seat))
    awaited = before._replace(pause=None).waiting_for  # a pause keeps a hurry
    newcomer_is_awaited = isinstance(event, events.SeatChanged) and seat in awaited
    if table.phase is not before.phase or (table.hand and newcomer_is_awaited):
        table = table._replace(deadline=None, hurried_by=None)  # it was someone else's
    return match.changed(table, event)


def _with_former_name(table: Table, seat: Seat) -> tuple[FormerName, ...]:
    """Return the former names, adding the seat's current one if a hand was scored under it."""
    scored = table.last_result.number if table.last_result else 0
    named = max((old.last_hand for old in table.former_names if old.seat is seat), default=0)
    if scored == named:
        return table.former_names
    return (*table.former_names, FormerName(seat, scored, table.seats[seat].name))


def _after_arrival(match: Match) -> Match:
    """Resume a match that paused because everyone was away, and take any automatic steps."""
    if match.table.pause is Pause.EVERYONE_AWAY:
        match = flow.resume_play(match)
    return flow.settle(match)
