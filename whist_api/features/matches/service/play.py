"""Apply one of the rules' actions for a seat or the host."""

from collections.abc import Callable

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest
from whist_api.core.waiters import Waiter
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.service.access import MatchAccess, reload_with_events
from whist_api.features.matches.service.update import Change, update_match, with_events
from whist_api.features.matches.service.wait import new_waiter, wait_until_ready
from whist_api.rules import refusals
from whist_api.rules.match import Match
from whist_api.rules.reasons import Refused, refuse_if


def apply_action(
    context: Context,
    access: MatchAccess,
    request: IdempotentRequest,
    action: Callable[[Match], Match],
    expected_version: int | None = None,
    after: int | None = None,
    wait: float = 0,
) -> MatchAccess:
    """Store the action, then wait up to `wait` seconds for the seat's next turn."""

    def change(stored: StoredMatch) -> Change:
        refuse_if(refusals.stale(stored.table, expected_version))
        return Change(stored.with_match(action(stored.match)))

    # The waiter comes first, or the next seat's reply could slip in before it.
    waiter = _start_waiting(context, access) if wait else None
    try:
        updated = update_match(context, access.stored, change, access, request)
        if waiter is None:
            return with_events(context, access, updated, after)

        after = updated.began_at if after is None else after
        if updated.stored.match.events:
            access = with_events(context, access, updated, after)
        else:  # nothing was written, so the read may be older than the waiter
            access = reload_with_events(context, access, after)
        return wait_until_ready(context, access, waiter, after, wait)
    finally:
        if waiter:
            context.waiters.remove(waiter)


def _start_waiting(context: Context, access: MatchAccess) -> Waiter | None:
    waiter = new_waiter(access, access.seat)
    try:
        context.waiters.add(waiter)
    except Refused:  # with no room to wait, the action gets its response at once
        return None
    return waiter
