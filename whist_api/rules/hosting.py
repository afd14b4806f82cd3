"""Apply the host's actions to a whole match: pause, resume, abandon and restart."""

from collections.abc import Mapping

from whist_api.rules import events, flow, refusals, seating
from whist_api.rules.control import Role
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller, GivenSeat, Occupant, occupant_for
from whist_api.rules.reasons import Reason, Refused, refuse_if
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.setup import Setup, lesson_setup, stock_for
from whist_api.rules.table import Pause, Table
from whist_api.rules.types import Millis

_NO_SEAT = Role()


def pause(match: Match, by: Seat | None = None) -> Match:
    reason = refusals.pause(match.table)
    if reason == refusals.PAUSED:
        return match
    refuse_if(reason)
    return flow.stop_play(match, Pause.REQUESTED, by)


def resume(match: Match) -> Match:
    refuse_if(refusals.over(match.table))
    if not match.table.pause:
        return match
    table = match.table
    if not table.present and not table.has_open_seat:
        # With everyone still away, the match would only pause again.
        for seat in table.people or table.seats_of(Controller.CLIENT):
            match = seating.mark_back(match, seat)
    return flow.settle(flow.resume_play(match))


def abandon(match: Match) -> Match:
    if match.table.abandoned:
        return match
    refuse_if(refusals.over(match.table))
    return flow.abandon(match)


def restart(
    match: Match,
    next_match_id: str,
    now: Millis,
    names: Mapping[Seat, str] | None = None,
    asked_by: Role = _NO_SEAT,
) -> tuple[Match, Match]:
    """Return the ended match and its rematch. `names` renames seats in the rematch."""
    ended = match if match.table.over else abandon(match)
    table = ended.table._replace(next_match_id=next_match_id)
    setup = _setup_for_rematch(match)
    successor = Table(
        next_match_id,
        now,
        table.settings,
        _seats_for_rematch(table, names or {}, asked_by),
        prearranged=setup.prearranged,
        score=Tally(),
        previous_match_id=table.id,
        control=table.control,
        fill_after_seconds=table.fill_after_seconds,
        restarted_by=asked_by.sits_at,
        rated=table.rated,
        lesson=setup.lesson,
    )
    stock = stock_for(setup, table.settings)
    return ended.changed(table, events.Restarted(next_match_id)), flow.begin(successor, stock)


def _setup_for_rematch(match: Match) -> Setup:
    """Give a lesson the same position again, and any other match fresh cards."""
    lesson, hand = match.table.lesson, match.table.hand
    return lesson_setup(lesson, match.deal, hand) if lesson and match.deal and hand else Setup()


def _seats_for_rematch(
    table: Table, names: Mapping[Seat, str], asked_by: Role
) -> dict[Seat, Occupant]:
    declined = {seat for seat, at in table.seats.items() if at.declined_rematch} - {asked_by.seat}
    # One who is away, and has done nothing since, stays away. With nobody else, all start afresh.
    staying = {*table.people} - declined
    gone = {seat for seat in staying if table.seats[seat].away and table.seats[seat].missed_turns}
    gone.discard(asked_by.sits_at)
    if gone == staying:
        gone.clear()
    controllers = {
        seat: Controller.COMPUTER if seat in declined else occupant.controller
        for seat, occupant in table.seats.items()
    }
    if set(controllers.values()) == {Controller.COMPUTER}:
        raise Refused(Reason("last_client_seat"))

    seats = {}
    for seat, occupant in table.seats.items():
        if controllers[seat] is not occupant.controller:
            seats[seat] = occupant_for(seat, GivenSeat(), controllers, table.settings)
        else:
            seats[seat] = Occupant(
                names.get(seat, occupant.name),
                occupant.controller,
                occupant.difficulty,
                away=occupant.player_deleted or seat in gone,
                missed_turns=occupant.missed_turns if seat in gone else 0,
                player_deleted=occupant.player_deleted,
                has_alias=occupant.has_alias,
            )
    return seats
