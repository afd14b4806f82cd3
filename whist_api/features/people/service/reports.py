"""Report a player to their platform, and list what has been reported."""

import math
from collections.abc import Iterator

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_or_replay
from whist_api.core.tokens import is_id, new_id
from whist_api.db.receipts import Receipt
from whist_api.db.writes import execute_writes
from whist_api.features.accounts.models import Player, PlayerDeleted
from whist_api.features.matches.service.access import MatchNotFound
from whist_api.features.people.models import Cursor, PlayerReported, Report, ReportReason
from whist_api.features.people.queries import recent, reports
from whist_api.features.people.service.others import lock_both, require_other
from whist_api.features.webhooks.service.outbox import webhook_writes
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY

REPORTS_PER_DAY = 20
_BATCH = 200


def create_report(
    context: Context,
    reporter: Player,
    request: IdempotentRequest,
    handle: str,
    reason: ReportReason,
    match_id: str | None,
) -> Report:
    database = context.database

    def create() -> Report:
        other, now = require_other(context, reporter, handle), context.now()
        if match_id and not (is_id(match_id) and recent.is_listed(database, reporter.id, match_id)):
            raise MatchNotFound
        report = Report(
            new_id(), other.key_id, other.id, other.name, reason.value, match_id, reporter.id, now
        )
        news = PlayerReported(
            report_id=report.id,
            player_id=other.id,
            player_external_id=other.external_id,
            handle=other.handle,
            name=other.name,
            bot=other.bot,
            reason=reason,
            match_id=match_id,
            reporter_id=reporter.id,
        )
        with database.transaction() as tx:
            lock_both(tx, reporter, other)
            request.save_receipt(context, tx, report.id)
            if context.config.rate_limit:
                _check_rate(reports.list_times(tx, reporter.id, since=now - DAY), now)
            reports.insert_report(tx, report)
            execute_writes(tx, webhook_writes(report.key_id, [news], now))
        return report

    def replay(receipt: Receipt) -> Report:
        for report in reports.find_page(database, None, 1, id=receipt.subject_id):
            return report
        raise PlayerDeleted

    return retry_or_replay(context, request, create, replay)


def list_reports(
    context: Context, cursor: Cursor | None, limit: int, **columns: str
) -> tuple[list[Report], Cursor | None]:
    """Return a page of the reports that have these values, and the cursor of the next page."""
    found = reports.find_page(context.database, cursor, limit + 1, **columns)
    page = found[:limit]
    return page, (page[-1].created_at, page[-1].id) if len(found) > limit else None


def pages_of_reports(context: Context, **columns: str) -> Iterator[list[Report]]:
    page, cursor = list_reports(context, None, _BATCH, **columns)
    yield page
    while cursor:
        page, cursor = list_reports(context, cursor, _BATCH, **columns)
        yield page


def _check_rate(sent_at: list[Millis], now: Millis) -> None:
    if len(sent_at) >= REPORTS_PER_DAY:
        seconds = math.ceil((sent_at[-REPORTS_PER_DAY] + DAY - now) / 1000)
        raise Refused(
            Reason("rate_limited", variant="reports", max=REPORTS_PER_DAY, retry_after=seconds)
        )
