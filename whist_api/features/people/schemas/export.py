"""Describe this feature's parts of a player's export."""

from collections.abc import Callable, Iterator

from whist_api.core.context import Context
from whist_api.features.accounts.models import handle_of
from whist_api.features.people import models
from whist_api.features.people.schemas.people import block_json, recent_json
from whist_api.features.people.schemas.reports import sent_report_json
from whist_api.features.people.service import blocks, invitations, profiles, reports
from whist_api.features.people.service.others import players_by_id
from whist_api.rules import view
from whist_api.rules.types import Json


def _export_recent(context: Context, player_id: str) -> Iterator[Json]:
    for player in players_by_id(context, [player_id]).values():
        recent, _ = profiles.list_recent(context, player, None, profiles.MAX_RECENT)
        yield from map(recent_json, recent)


def _export_blocks(context: Context, player_id: str) -> Iterator[Json]:
    blocked, _ = blocks.list_blocks(context, player_id, None, blocks.MAX_BLOCKS)
    yield from map(block_json, blocked)


def _export_invitations(context: Context, player_id: str) -> Iterator[Json]:
    for row in invitations.list_rows(context, player_id=player_id, hidden=False):
        yield {"id": row.id, "from": row.sender_id and handle_of(row.sender_id), **_row_json(row)}


def _export_sent_invitations(context: Context, player_id: str) -> Iterator[Json]:
    for row in invitations.list_rows(context, sender_id=player_id):
        yield {"to": handle_of(row.player_id), **_row_json(row)}


def _row_json(row: models.InvitationRow) -> Json:
    created_at = view.timestamp(row.created_at)
    return {"match_id": row.match_id, "created_at": created_at, "waiting": row.waiting}


def _export_reports(context: Context, player_id: str) -> Iterator[Json]:
    for page in reports.pages_of_reports(context, reporter_id=player_id):
        yield from map(sent_report_json, page)


# Blocks and reports of the player are left out: even their times could tell who made them.
EXPORT_PARTS: dict[str, Callable[[Context, str], object]] = {
    "recent_players": _export_recent,
    "blocks": _export_blocks,
    "invitations": _export_invitations,
    "sent_invitations": _export_sent_invitations,
    "reports": _export_reports,
}
