"""What the host does to a whole match: pause, resume, abandon and restart."""

from dataclasses import replace

from whist_api.rules import events, flow, refusals, seating
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import refuse_if
from whist_api.rules.setup import Setup
from whist_api.rules.table import Pause
from whist_api.rules.types import Millis


def pause(match: Match) -> Match:
    refuse_if(refusals.over(match.table))
    if match.table.pause is Pause.REQUESTED:
        return match
    return flow.stop_play(match, Pause.REQUESTED)


def resume(match: Match) -> Match:
    refuse_if(refusals.over(match.table))
    if not match.table.pause:
        return match
    table = match.table
    if not table.present and not table.seats_of(Controller.OPEN):
        # With everyone still away, the match would only pause again.
        clients = table.seats_of(Controller.CLIENT)
        for seat in [seat for seat in clients if not table.seats[seat].has_left] or clients:
            match = seating.mark_back(match, seat)
    return flow.settle(flow.resume_play(match))


def abandon(match: Match) -> Match:
    if match.table.abandoned:
        return match
    refuse_if(refusals.over(match.table))
    return match.changed(replace(match.table, abandoned=True, pause=None), events.Abandoned())


def restart(match: Match, next_match_id: str, now: Millis) -> tuple[Match, Match]:
    """The match, ended and pointing on, and its successor."""
    ended = match if match.table.over else abandon(match)
    table = replace(ended.table, next_match_id=next_match_id)
    seats = {
        seat: replace(sitting, away=sitting.has_left, missed_turns=0)
        for seat, sitting in table.seats.items()
    }
    return (
        ended.changed(table, events.Restarted(next_match_id)),
        flow.begin(next_match_id, now, table.settings, seats, Setup()),
    )
