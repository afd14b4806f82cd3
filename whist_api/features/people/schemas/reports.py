"""Describe reports, as their sender and their platform see them."""

from typing import ClassVar

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import Choice, QueryId, Text
from whist_api.core.context import Context
from whist_api.features.accounts.models import Player, handle_of, is_bot
from whist_api.features.accounts.schemas import BOT, EXAMPLE_HANDLE, Handle
from whist_api.features.matches.schemas import samples
from whist_api.features.people import models
from whist_api.features.people.models import ReportReason
from whist_api.features.people.schemas.people import (
    ADA,
    EXAMPLE_ID,
    GRACE,
    PageQuery,
    Person,
    page_of,
    person_json,
)
from whist_api.features.people.service.others import players_by_id
from whist_api.rules import view
from whist_api.rules.types import Json

_REASON = enums.enumeration("ReportReason", ReportReason, "Why a player is reported.")


class ReportRequest(RequestSchema):
    """Whom you report, and why."""

    handle = Handle(required=True)
    reason = Choice(_REASON, required=True)
    match_id = Text(64, allow_none=True, metadata=doc("A match of yours in which it happened."))

    examples = {"stalling": {"handle": EXAMPLE_HANDLE, "reason": "stalling"}}


def sent_report_json(report: models.Report) -> Json:
    return {
        "id": report.id,
        "handle": handle_of(report.player_id),
        "name": report.name,
        "bot": is_bot(report.player_id),
        "reason": report.reason,
        "match_id": report.match_id,
        "created_at": view.timestamp(report.created_at),
    }


_REPORT = models.Report(
    EXAMPLE_ID, None, ADA.id, ADA.name, "stalling", samples.MATCH_ID, GRACE.id, samples.NOW
)


class SentReport(ResponseSchema):
    """A report, as the player who sent it sees it."""

    id = fields.String()
    handle = fields.String(metadata=doc("That of the player who was reported."))
    name = fields.String(allow_none=True, metadata=doc("Their name at that time."))
    bot = fields.Boolean(metadata=BOT)
    reason = fields.String(
        metadata=doc("`name`, `cheating`, `stalling` or `other`. More may be added.")
    )
    match_id = fields.String(allow_none=True)
    created_at = fields.DateTime()

    example: ClassVar[object] = sent_report_json(_REPORT)


class Reporter(Person):
    """The player who sent a report."""

    player_id = fields.String()


class Report(SentReport):
    """A report, as the platform sees it."""

    player_id = fields.String(metadata=doc("The player who was reported."))
    reporter = fields.Nested(Reporter, allow_none=True, metadata=doc("Null once they are deleted."))

    example = None  # it is never a whole response


def _report_json(report: models.Report, reporter: Player | None) -> Json:
    return {
        **sent_report_json(report),
        "player_id": report.player_id,
        "reporter": reporter and {**person_json(reporter), "player_id": reporter.id},
    }


def reports_json(context: Context, page: list[models.Report]) -> list[Json]:
    reporters = players_by_id(context, [report.reporter_id for report in page])
    return [_report_json(report, reporters.get(report.reporter_id)) for report in page]


class ReportsQuery(PageQuery):
    player_id = QueryId("id", metadata=doc("Only the reports about this player."))


ReportPage = page_of(Report, "A page of reports, the latest first.", _report_json(_REPORT, GRACE))
