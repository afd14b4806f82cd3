"""Reading a match: now, once something has happened, or as it goes on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from whist_api import bots
from whist_api.rules import refusals
from whist_api.rules.cards import Card
from whist_api.rules.reasons import Json, Reason, Refused, refuse_if
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.seats import Seat
from whist_api.service import access
from whist_api.service.access import Visit
from whist_api.service.context import Context
from whist_api.service.waiters import Waiter
from whist_api.storage import matches
from whist_api.storage.database import Unavailable

EVENTS_IN_A_VIEW = 500
_RETRY_SECONDS = 0.5


def reread(context: Context, visit: Visit, after: int, limit: int = EVENTS_IN_A_VIEW) -> Visit:
    """The match as it is now, with the events past `after`, if the token still opens it."""
    stored, events = matches.load_with_events(context.database, visit.stored.table.id, after, limit)
    if stored is None:
        raise Refused(access.NO_SUCH_MATCH)
    return access.admit(context, stored, visit.token, visit.need, events)


def look(context: Context, visit: Visit, after: int | None, wait: float) -> Visit:
    """The match once it is past version `after`, or else once the visitor's seat must act."""
    version = visit.stored.table.version
    if after is not None and after < version:
        return reread(context, visit, after)
    seat = visit.need if after is None and isinstance(visit.need, Seat) else None
    after = version if after is None else after
    if not wait or _is_ready(visit, seat, after):
        return visit
    with waiting(context, visit, seat) as waiter:
        return wait_out(context, reread(context, visit, after), waiter, after, wait)


@contextmanager
def waiting(context: Context, visit: Visit, seat: Seat | None) -> Iterator[Waiter]:
    waiter = context.waiters.add(visit.stored.table.id, visit.token, seat)
    try:
        yield waiter
    finally:
        context.waiters.remove(waiter)


def wait_out(context: Context, visit: Visit, waiter: Waiter, after: int, seconds: float) -> Visit:
    """Wait, holding no database connection, and give the match as it then is."""
    until = time.monotonic() + seconds
    while not _is_ready(visit, waiter.seat, after) and time.monotonic() < until:
        heard = waiter.sleep(visit.stored.table.version, until)
        closed = context.waiters.closed
        if closed and waiter.announced <= visit.stored.table.version:
            break  # thousands are answered at once, so only those that missed something read
        try:
            visit = _catch_up(context, visit, waiter, heard, after)
        except Unavailable:
            # The caller's play may be stored, so an outage must not become an error.
            time.sleep(_RETRY_SECONDS)
            waiter.ring()
        if closed:
            break
    return visit


def _catch_up(
    context: Context, visit: Visit, waiter: Waiter, heard: int | None, after: int
) -> Visit:
    """The match at version `heard` or later: from this process's own saves, if they reach it."""
    stored, events = visit.stored, [*visit.events]
    while waiter.saved:
        saved = waiter.saved.pop(0)
        if saved.match.events[0]["version"] == stored.table.version + 1:
            stored, events = saved, [*events, *saved.match.events]
    events = [event for event in events if event["version"] > after]
    whole = len(events) == stored.table.version - after <= EVENTS_IN_A_VIEW
    if heard is None or stored.table.version < heard or not whole:
        return reread(context, visit, after)
    return access.admit(context, stored, visit.token, visit.need, events)


def _is_ready(visit: Visit, seat: Seat | None, after: int) -> bool:
    table = visit.stored.table
    return table.over or seat in table.waiting_for if seat else table.version > after


def follow(context: Context, visit: Visit, waiter: Waiter, after: int) -> Iterator[list[Json]]:
    """Batches of events until the match is over. An empty one is a heartbeat."""
    # On any failure the stream just ends. Reconnecting resumes it, or tells the client why not.
    with suppress(Refused, Unavailable):
        heard = None
        while not context.waiters.closed:
            visit = _catch_up(context, visit, waiter, heard, after)
            yield list(visit.events)
            if visit.events:
                after = visit.events[-1]["version"]
            if visit.has_more_events:
                continue
            if visit.stored.table.over:
                return
            seen, beat = visit.stored.table.version, context.config.heartbeat_seconds
            while not (heard := waiter.sleep(seen, time.monotonic() + beat)):
                yield []


def hint(visit: Visit) -> tuple[Card, Reason]:
    refuse_if(refusals.hint(visit.stored.table, visit.seat))
    return bots.hint(visit.stored.match.knowledge(visit.seat))


def scored_hands(context: Context, visit: Visit) -> list[ScoredHand]:
    return matches.hands(context.database, visit.stored.table.id)


def scored_hand(context: Context, visit: Visit, number: int) -> ScoredHand:
    scored = matches.hand(context.database, visit.stored.table.id, number)
    if scored is None:
        raise Refused(
            Reason("not_found", f"Hand {number} has not been scored.", {"number": number})
        )
    return scored
