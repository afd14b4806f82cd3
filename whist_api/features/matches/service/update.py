"""Change a stored match. This is the only way in which one changes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

from gevent.lock import Semaphore

from whist_api.core.context import Context
from whist_api.core.hard_loader import HardNotReady
from whist_api.core.idempotency import TOO_MANY_CONFLICTS, IdempotentRequest, attempts
from whist_api.db.database import Unavailable
from whist_api.db.notices import EVERYONE, MATCH, Notice
from whist_api.db.pool import TIMEOUT_SECONDS
from whist_api.db.writes import Write, WriteConflict
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.queries import matches
from whist_api.features.matches.service.access import (
    MatchAccess,
    authorize,
    load_match,
    reload_with_events,
)
from whist_api.features.matches.service.computers import play_computer_turns, wait_for_hard
from whist_api.rules.clock import set_deadline
from whist_api.rules.match import Match
from whist_api.rules.reasons import Refused
from whist_api.rules.table import Table
from whist_api.rules.types import Millis


class Change(NamedTuple):
    stored: StoredMatch  # if it holds the very match that was read, nothing changes
    writes: Sequence[Write] = ()  # whatever else must commit with it


class Updated(NamedTuple):
    stored: StoredMatch
    began_at: int  # the match's version when the request was first tried


def update_match(
    context: Context,
    stored: StoredMatch,
    change: Callable[[StoredMatch], Change],
    access: MatchAccess | None = None,
    request: IdempotentRequest | None = None,
    is_aside: bool = False,
) -> Updated:
    """Apply `change` to a match that has just been read, and commit all that follows from it.

    No lock is held, so if another write comes first, `change` runs again on a fresh read.
    `access` is checked again too. It is None when no token of the match is behind the change.
    An aside only adds an event, such as a phrase. No hook sees it, and nothing is redated.
    """
    match_id, began_at = stored.table.id, stored.table.version
    receipt_writes = request.receipt_writes(context, match_id, began_at) if request else []

    for attempt in attempts():
        try:
            if attempt > 0:
                stored = _load_and_authorize(context, match_id, access)

            changed, writes = change(stored)
            if changed.match is stored.match:
                context.database.write(*writes, *receipt_writes)
                return Updated(stored, began_at)

            match = _after_computers(context, stored.table, changed.match)
            match = set_deadline(match, context.now())
            changed = changed.with_match(match)
            _commit(context, stored, changed, [*writes, *receipt_writes], is_aside)
            return Updated(changed, began_at)

        except (Refused, WriteConflict) as failure:
            # Either may mean that this very request has succeeded before.
            if request and (receipt := request.find_receipt(context)):
                return Updated(_load_and_authorize(context, match_id, access), receipt.version)
            if isinstance(failure, Refused):
                raise

    raise Unavailable(TOO_MANY_CONFLICTS)


def with_events(
    context: Context, access: MatchAccess, updated: Updated, after: int | None = None
) -> MatchAccess:
    """Return the updated match, with its events past `after`, or else since the request began."""
    stored, events = updated.stored, updated.stored.match.events
    after = updated.began_at if after is None else after
    if after + len(events) == stored.table.version:
        return access._replace(stored=stored, events=events)
    return reload_with_events(context, access, after)


def hook_writes(
    context: Context, changes: Sequence[tuple[StoredMatch | None, StoredMatch]]
) -> list[Write]:
    """Collect what each feature adds to these changes, each a match before and after."""
    now, hooks = context.now(), context.registry.write_hooks
    return [write for hook in hooks for change in changes for write in hook(*change, now)]


def _after_computers(context: Context, before: Table, match: Match) -> Match:
    try:
        return play_computer_turns(match)
    except HardNotReady:
        wait_for_hard(context, before)
    return play_computer_turns(match)


def _load_and_authorize(context: Context, match_id: str, access: MatchAccess | None) -> StoredMatch:
    stored = load_match(context, match_id)
    if access:
        authorize(context, stored, access.token, access.permission)
    return stored


def _commit(
    context: Context, before: StoredMatch, after: StoredMatch, more: list[Write], is_aside: bool
) -> None:
    table = after.table
    # Anyone's token may have died with a change of credentials, so all waiters must look.
    everyone = table.over or after.credentials is not before.credentials
    seats = EVERYONE if everyone else ",".join(table.waiting_for)
    notice, commits = Notice(MATCH, table.id, table.version, seats), context.instance(Commits)
    if is_aside:
        writes = [*matches.save_aside(before, after), *more]
    else:
        own = matches.save_match(before, after, context.now())
        writes = [*own, *hook_writes(context, [(before, after)]), *more]
    try:
        with commits.replacing(table.id, before.table.version):
            context.database.write(*writes, notice=notice)
    except Unavailable:
        if before.table.deadline:
            commits.interrupted[table.id] = before.table.deadline
        raise
    context.waiters.notify(notice, saved=after)


class _Queue:
    def __init__(self) -> None:
        self.lock = Semaphore()
        self.replaced = 0  # the version that the last commit replaced


class Commits:
    """Lets a worker make one commit at a time to each match.

    The database would make them take turns anyway. Queueing here, they hold no connection, so a
    match whose row is locked takes only one from the other tables, however many clients retry.
    """

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()
        # For each match that this worker failed to write, the deadline that was running.
        self.interrupted: dict[str, Millis] = {}

    @contextmanager
    def replacing(self, match_id: str, version: int) -> Iterator[None]:
        queue = self._queues.setdefault(match_id, _Queue())
        if not queue.lock.acquire(timeout=TIMEOUT_SECONDS):
            raise Unavailable("Another write to this match is stuck.")
        try:
            if version == queue.replaced:  # the database need not be asked
                raise WriteConflict
            yield
            queue.replaced = version
        finally:
            queue.lock.release()
