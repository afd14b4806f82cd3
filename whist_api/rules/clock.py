"""Manage a table's one deadline: a turn's clock, a hurried turn, or the time to fill open seats.

A move clears the deadline, and `set_deadline` sets the next.
"""

from collections.abc import Callable
from dataclasses import replace

from whist_api.rules import events, flow, moves, refusals, seating, view
from whist_api.rules.cards import Card
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import refuse_if
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Advance
from whist_api.rules.table import Phase, Table
from whist_api.rules.types import Millis

MISSES_BEFORE_AWAY = 2
HURRY_SECONDS = 30
# With `advance: auto` the next hand is dealt at once, while screens still show the last one's end.
SECONDS_BETWEEN_HANDS = 20


def set_deadline(match: Match, now: Millis) -> Match:
    """Keep, start or clear the deadline, and set `ended_at` if the match has just ended."""
    table = match.table
    if table.over and any(isinstance(event, events.ENDINGS) for event in match.events):
        table = table._replace(ended_at=now)
    if table.halted and any(table.own_plays.values()):
        table = table._replace(own_plays=dict.fromkeys(table.own_plays))
    if match.scored and table.settings.turn_seconds and table.settings.advance is Advance.AUTO:
        table = table._replace(clock_starts_at=now + 1000 * SECONDS_BETWEEN_HANDS)
    if table.hurried_by and not table.over:
        table = _follow_pause(table, now)

    deadline = _deadline(table, now)
    if deadline != table.deadline:
        table = table._replace(deadline=deadline, hurried_by=None)
    return match if table is match.table else replace(match, table=table)


def _follow_pause(table: Table, now: Millis) -> Table:
    """Stop a hurried turn's time when a pause begins, and let the rest of it run when that ends."""
    if table.pause and table.deadline:
        return table._replace(deadline=None, hurry_left=max(table.deadline - now, 1))
    if not table.pause and not table.deadline:
        left = table.hurry_left or 1000 * HURRY_SECONDS
        return table._replace(deadline=now + left, hurry_left=None)
    return table


def _deadline(table: Table, now: Millis) -> Millis | None:
    if table.over or table.pause:
        return None
    if table.hand is None:
        seconds = table.fill_after_seconds if table.people else None
    else:
        seconds = None if table.halted else table.settings.turn_seconds
    if seconds:
        return table.deadline or max(now, table.clock_starts_at or 0) + 1000 * seconds
    was_hurried = table.deadline and table.hand and table.under_deadline
    return table.deadline if was_hurried else None


def hurry(match: Match, seat: Seat, now: Millis) -> Match:
    reason = refusals.hurry(match.table, seat)
    if reason == refusals.ALREADY_HURRIED:
        return match
    refuse_if(reason)
    deadline = now + 1000 * HURRY_SECONDS
    table = match.table._replace(deadline=deadline, hurried_by=seat)
    return match.changed(table, events.Hurried(seat, view.timestamp(deadline)))


def has_run_out(table: Table, now: Millis) -> bool:
    return table.deadline is not None and now >= table.deadline


def time_allowed(table: Table) -> Millis:
    """Return the full length of the current deadline."""
    if table.hurried_by:
        return 1000 * HURRY_SECONDS
    seconds = table.settings.turn_seconds if table.hand else table.fill_after_seconds
    return 1000 * (seconds or HURRY_SECONDS)


def renew(match: Match, now: Millis) -> Match:
    deadline = now + time_allowed(match.table)
    table = match.table._replace(deadline=deadline)
    return match.changed(table, events.DeadlineRenewed(view.timestamp(deadline)))


def time_out(match: Match, now: Millis, choose: Callable[[Knowledge], Card]) -> Match:
    """If the deadline has passed, fill, play or advance for the seats that missed it."""
    if not has_run_out(match.table, now):
        return match
    late = match.table.under_deadline
    if match.table.phase is Phase.WAITING:
        for seat in late:
            match = seating.reassign(match, seat, Controller.COMPUTER, None)
        return match

    for seat in late:
        match = _miss_turn(match, seat)
    if seat_on_turn := match.table.to_play:
        return moves.play_for(match, seat_on_turn, choose(match.knowledge(seat_on_turn)))
    return flow.settle(flow.move_on(match))


def _miss_turn(match: Match, seat: Seat) -> Match:
    occupant = match.table.seats[seat]
    missed = occupant.missed_turns + 1
    table = match.table.with_occupant(seat, replace(occupant, missed_turns=missed))
    match = match.changed(table, events.TurnTimedOut(seat))
    return seating.mark_away(match, seat) if missed >= MISSES_BEFORE_AWAY else match
