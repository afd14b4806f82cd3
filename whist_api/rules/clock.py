"""Turn deadlines. A move clears the deadline, and `set_deadline` sets the next."""

from collections.abc import Callable
from dataclasses import replace

from whist_api.rules import events, flow, moves, seating
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.match import Match
from whist_api.rules.types import Millis

MISSES_BEFORE_AWAY = 2


def set_deadline(match: Match, now: Millis) -> Match:
    """Start a full turn if no clock is running, or stop the clock if the match is halted."""
    table, seconds = match.table, match.table.settings.turn_seconds
    if seconds is None:
        return match
    if table.halted:
        table = replace(table, deadline=None, own_plays=dict.fromkeys(table.own_plays))
    elif table.deadline is None:
        table = replace(table, deadline=now + 1000 * seconds)
    return replace(match, table=table)


def time_out(match: Match, now: Millis, choose: Callable[[Knowledge], Card]) -> Match:
    """Play or advance for the seats whose time has run out, if it has."""
    if match.table.deadline is None or now < match.table.deadline:
        return match
    for seat in match.table.waiting_for:
        sitting = match.table.seats[seat]
        missed = sitting.missed_turns + 1
        table = match.table.with_occupant(seat, replace(sitting, missed_turns=missed))
        match = match.changed(table, events.TurnTimedOut(seat))
        if missed >= MISSES_BEFORE_AWAY:
            match = seating.mark_away(match, seat)
    if late := match.table.to_play:
        return moves.play_for(match, late, choose(match.knowledge(late)))
    return flow.settle(flow.move_on(match))
