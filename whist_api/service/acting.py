"""Changing a match: load, act, save, and judge afresh if someone else saved first."""

from collections.abc import Callable
from contextlib import ExitStack, suppress

from whist_api.rules import refusals
from whist_api.rules.match import Match
from whist_api.rules.reasons import Refused, refuse_if
from whist_api.service import access, reading, saving
from whist_api.service.access import Visit
from whist_api.service.context import Context
from whist_api.service.once import Intent, once
from whist_api.storage import matches
from whist_api.storage.notices import Notice
from whist_api.storage.receipts import Receipt
from whist_api.storage.stored import StoredMatch


def change(
    context: Context,
    visit: Visit,
    intent: Intent,
    action: Callable[[StoredMatch], StoredMatch],
    after: int | None = None,
) -> Visit:
    """Apply `action`, and give the match with the events after `after`, or else the new ones."""
    match_id, began_at = visit.stored.table.id, visit.stored.table.version
    attempts = access.visits(context, visit)

    def attempt() -> Visit:
        current = next(attempts)
        before = current.stored
        receipt = intent.receipting(context, match_id, began_at)
        saved = saving.save(context, before, action(before), receipt)
        done = Visit(current.token, current.need, current.is_host, saved, saved.match.events)
        since = began_at if after is None else after
        return done if since == before.table.version else reading.reread(context, done, since)

    def replay(receipt: Receipt) -> Visit:
        return reading.reread(context, visit, receipt.version if after is None else after)

    return once(context, intent, attempt, replay)


def act(
    context: Context,
    visit: Visit,
    intent: Intent,
    move: Callable[[Match], Match],
    expected_version: int | None = None,
    after: int | None = None,
    wait: float = 0,
) -> Visit:
    """Make a move, then wait up to `wait` seconds for the seat's next turn."""

    def action(stored: StoredMatch) -> StoredMatch:
        refuse_if(refusals.stale(stored.table, expected_version))
        return stored.with_match(move(stored.match))

    with ExitStack() as stack:
        waiter = None
        if wait:
            # With no room to wait, the move is still made, and answered at once.
            with suppress(Refused):
                waiter = stack.enter_context(reading.waiting(context, visit, visit.seat))
        done = change(context, visit, intent, action, after)
        if waiter is None:
            return done
        if after is None:
            after = done.events[0]["version"] - 1 if done.events else done.stored.table.version
        if not done.stored.match.events:
            # Nothing was written, so the reading may be older than the waiter.
            done = reading.reread(context, done, after)
        return reading.wait_out(context, done, waiter, after, wait)


def delete(context: Context, visit: Visit) -> None:
    match_id = visit.stored.table.id
    matches.remove(context.database, match_id)
    context.waiters.hear(Notice.of_removal(match_id))
