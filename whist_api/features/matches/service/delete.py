"""Delete matches. A long one vanishes at once, and its events then go a batch at a time."""

from contextlib import suppress

from whist_api.core.context import Context
from whist_api.core.idempotency import retry_on_conflict
from whist_api.db.notices import MATCH, Notice
from whist_api.db.writes import WriteConflict
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.queries import matches
from whist_api.features.matches.service.access import (
    MatchAccess,
    MatchNotFound,
    authorize,
    load_match,
)
from whist_api.features.matches.service.rated import abandon_if_rated_solo
from whist_api.features.matches.service.update import Commits
from whist_api.runtime.clock import DAY
from whist_api.runtime.concurrency import cooperative, yield_to_others
from whist_api.runtime.logs import log

_BATCH = 100


def delete_match(context: Context, access: MatchAccess) -> None:
    match_id = access.stored.table.id

    def attempt() -> None:
        # Judged on the version that is deleted, since the first deal can take the right away.
        stored = load_match(context, match_id)
        authorize(context, stored, access.token, access.permission)
        _delete(context, stored)

    retry_on_conflict(attempt)


def _delete(context: Context, stored: StoredMatch) -> None:
    table = abandon_if_rated_solo(context, stored).table
    delete_version(context, table.id, table.version)


def delete_version(context: Context, match_id: str, version: int) -> None:
    """Delete a match, or raise WriteConflict if it has changed or gone."""
    notice = Notice(MATCH, match_id)
    with (
        context.instance(Commits).replacing(match_id, version),
        context.database.transaction(notice) as tx,
    ):
        is_gone = matches.delete_or_hide(tx, match_id, version)
    context.waiters.notify(notice)
    if not is_gone:
        _delete_hidden(context, match_id)


def delete_expired(context: Context) -> None:
    """Delete matches past their retention, and finish deletions that a dead worker had begun."""
    for match_id in matches.list_hidden(context.database, _BATCH):
        _delete_hidden(context, match_id)
    if not (days := context.config.retention_days):
        return
    while expired := matches.list_idle(context.database, context.now() - days * DAY, _BATCH):
        for stored in cooperative(expired):
            with suppress(WriteConflict, MatchNotFound):
                _delete(context, stored)
        log.info("matches expired", count=len(expired))


def _delete_hidden(context: Context, match_id: str) -> None:
    while True:
        with context.database.transaction() as tx:
            if not matches.delete_some_of_hidden(tx, match_id):
                return
        yield_to_others()
