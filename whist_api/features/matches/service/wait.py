"""Read a match once something has happened, or as it goes on. A wait holds no connection."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from whist_api.core.context import Context
from whist_api.core.waiters import Waiter
from whist_api.db.database import Unavailable
from whist_api.db.notices import MATCH
from whist_api.features.matches.service.access import (
    EVENTS_IN_A_VIEW,
    MatchAccess,
    authorize,
    reload_with_events,
)
from whist_api.rules.events import Event
from whist_api.rules.reasons import Refused
from whist_api.rules.seats import Seat
from whist_api.runtime.concurrency import yield_to_others

_RETRY_SECONDS = 0.5


def new_waiter(access: MatchAccess, seat: Seat | None = None) -> Waiter:
    return Waiter(MATCH, access.stored.table.id, access.token, access.owner_id, seat)


def long_poll(context: Context, access: MatchAccess, after: int | None, wait: float) -> MatchAccess:
    """Return the match once it is past version `after` or, with none, once the seat must act."""
    table = access.stored.table
    if after is not None and after < table.version:
        return reload_with_events(context, access, after)
    seat = access.permission if after is None and isinstance(access.permission, Seat) else None
    after = table.version if after is None else after
    if not wait or _is_ready(access, seat, after):
        return access
    with context.waiters.waiting(new_waiter(access, seat)) as waiter:
        access = reload_with_events(context, access, after)
        return wait_until_ready(context, access, waiter, after, wait)


def wait_until_ready(
    context: Context, access: MatchAccess, waiter: Waiter, after: int, seconds: float
) -> MatchAccess:
    """Return the match once it is as the waiter wants it, or when the time is up."""
    until = time.monotonic() + seconds
    while not _is_ready(access, waiter.seat, after) and time.monotonic() < until:
        notified = waiter.sleep(access.stored.table.version, until)
        if waiter.is_dropped:
            break
        closed = context.waiters.closed
        if closed and waiter.latest_version <= access.stored.table.version:
            break  # thousands are answered at once, so only those that missed something read
        try:
            access = _catch_up(context, access, waiter, notified, after)
        except Unavailable:
            # The caller's play may be stored, so an outage must not become an error.
            time.sleep(_RETRY_SECONDS)
            waiter.wake()
        if closed:
            break
    return access


def follow_events(
    context: Context, access: MatchAccess, waiter: Waiter, after: int
) -> Iterator[Sequence[Event]]:
    """Yield batches of events until the match is over. An empty one is a heartbeat."""
    # On any failure the stream just ends. Reconnecting resumes it, or tells the client why not.
    with suppress(Refused, Unavailable):
        notified = None
        while not (context.waiters.closed or waiter.is_dropped):
            access = _catch_up(context, access, waiter, notified, after)
            yield access.events
            if access.events:
                after = access.events[-1].version
            if access.has_more_events:
                yield_to_others()
                continue
            if access.stored.table.over:
                return
            seen, heartbeat = access.stored.table.version, context.config.heartbeat_seconds
            while not (notified := waiter.sleep(seen, time.monotonic() + heartbeat)):
                yield ()


def _catch_up(
    context: Context, access: MatchAccess, waiter: Waiter, version: int | None, after: int
) -> MatchAccess:
    """Return the match at `version` or later, from this worker's own saves if they reach it."""
    stored, events = access.stored, [*access.events]
    while waiter.saved:
        saved = waiter.saved.pop(0)
        if saved.match.events[0].version == stored.table.version + 1:
            stored, events = saved, [*events, *saved.match.events]
    events = [event for event in events if event.version > after]
    whole = len(events) == stored.table.version - after and len(events) <= EVENTS_IN_A_VIEW
    if version is None or stored.table.version < version or not whole:
        return reload_with_events(context, access, after)
    return authorize(context, stored, access.token, access.permission, events)


def _is_ready(access: MatchAccess, seat: Seat | None, after: int) -> bool:
    table = access.stored.table
    if seat is None:
        return table.version > after
    return table.over or seat in table.waiting_for
