"""The way in which a tournament changes: read it, decide, and write under a guard."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from whist_api.service.context import Context
from whist_api.service.idempotency import IdempotentRequest, create_once
from whist_api.service.matches.update import back_off
from whist_api.storage.database import Unavailable, Write, WriteConflict
from whist_api.storage.notices import EVERYONE, Notice
from whist_api.storage.receipts import Receipt
from whist_api.storage.tournaments import Tournament

T = TypeVar("T")

_ATTEMPTS = 30


def retry_on_conflict(attempt: Callable[[], T]) -> T:
    """`attempt` must read afresh whatever it decides by."""
    for number in range(_ATTEMPTS):
        try:
            return attempt()
        except WriteConflict:
            back_off(number)
    raise Unavailable("A write met too many conflicts.")


def change_once(
    context: Context,
    request: IdempotentRequest,
    attempt: Callable[[], T],
    replay: Callable[[Receipt], T],
) -> T:
    return retry_on_conflict(partial(create_once, context, request, attempt, replay))


def commit_and_wake(context: Context, tournament: Tournament, guard: Write, *more: Write) -> None:
    """Write, and wake the entrants who are waiting for their next hand."""
    notice = Notice(tournament.id, tournament.version + 1, EVERYONE)
    context.database.write_batch(*context.database.with_notice(guard, notice), *more)
    context.waiters.notify(notice)
