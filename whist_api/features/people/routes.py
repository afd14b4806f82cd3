"""Serve profiles, recent players, invitations, blocks and reports."""

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, from_body, link
from whist_api.api.limits import limiting_guesses
from whist_api.api.request import current_context, idempotent_request
from whist_api.api.responses import json_response, no_content
from whist_api.features.accounts.guards import key_required, player_or_key_required, player_required
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.people.models import Cursor, ReportReason
from whist_api.features.people.schemas.invitations import InvitationPage, invitation_json
from whist_api.features.people.schemas.people import (
    BlockPage,
    PageQuery,
    PeopleQuery,
    Profile,
    RecentPlayerPage,
    block_json,
    page_json,
    profile_json,
    recent_json,
)
from whist_api.features.people.schemas.reports import (
    ReportPage,
    ReportRequest,
    ReportsQuery,
    SentReport,
    reports_json,
    sent_report_json,
)
from whist_api.features.people.service import blocks, invitations, profiles, reports

blp = Blueprint(
    "people", __name__, description="Find, invite, block and report the players of your platform."
)


@blp.get("/v1/profiles/<handle>")
@player_or_key_required
@blp.response(200, Profile)
def get_profile(caller: Caller, handle: str) -> Response:
    """Read a player's profile"""
    context = current_context()
    with limiting_guesses(caller.player_id, caller.key_id):
        profile = profiles.get_profile(context, caller, handle)
    return json_response(profile_json(profile, caller.is_key))


@blp.get("/v1/players/me/recent")
@player_required
@blp.arguments(PeopleQuery, location="query", as_kwargs=True)
@blp.response(200, RecentPlayerPage)
def list_recent_players(player: Player, cursor: Cursor | None = None, limit: int = 20) -> Response:
    """List the people you have played with

    Each is listed once, the latest first. A table counts from its first deal.
    """
    page, next_cursor = profiles.list_recent(current_context(), player, cursor, limit)
    return json_response(page_json(map(recent_json, page), next_cursor))


@blp.get("/v1/invitations")
@player_required
@blp.arguments(PageQuery, location="query", as_kwargs=True)
@blp.response(200, InvitationPage)
def list_invitations(player: Player, cursor: Cursor | None = None, limit: int = 20) -> Response:
    """List your invitations

    These are the seats that hosts have kept for your handle, and that you can still take.
    """
    page, next_cursor = invitations.list_invitations(current_context(), player.id, cursor, limit)
    return json_response(page_json(map(invitation_json, page), next_cursor))


@blp.delete("/v1/invitations/<invitation_id>")
@player_required
@blp.response(204)
def decline_invitation(player: Player, invitation_id: str) -> Response:
    """Decline an invitation

    The seat stays open, and its `kept_for` says that you declined. A repeat changes nothing.
    """
    invitations.decline(current_context(), player.id, invitation_id)
    return no_content()


@blp.get("/v1/players/me/blocks")
@player_required
@blp.arguments(PeopleQuery, location="query", as_kwargs=True)
@blp.response(200, BlockPage)
def list_blocks(player: Player, cursor: Cursor | None = None, limit: int = 20) -> Response:
    """List the players you have blocked"""
    page, next_cursor = blocks.list_blocks(current_context(), player.id, cursor, limit)
    return json_response(page_json(map(block_json, page), next_cursor))


@blp.put("/v1/players/me/blocks/<handle>")
@player_required
@blp.response(204)
@blp.errors("too_many_blocks")
def block_player(player: Player, handle: str) -> Response:
    """Block a player

    Quick match never seats you together, and their invitations never arrive. They are not told.
    A repeat changes nothing.
    """
    with limiting_guesses(player.id):
        blocks.block(current_context(), player, handle)
    return no_content()


@blp.delete("/v1/players/me/blocks/<handle>")
@player_required
@blp.response(204)
def unblock_player(player: Player, handle: str) -> Response:
    """Unblock a player

    The invitations that they sent meanwhile stay unseen. A repeat changes nothing.
    """
    with limiting_guesses(player.id):
        blocks.unblock(current_context(), player, handle)
    return no_content()


@blp.post("/v1/reports")
@player_required.creating()
@blp.arguments(ReportRequest, as_kwargs=True)
@blp.response(201, SentReport)
@blp.errors("not_found")
def report_player(
    player: Player, handle: str, reason: ReportReason, match_id: str | None = None
) -> Response:
    """Report a player

    The report goes to your platform, with the name that the player has now. They are not told.
    """
    context, request = current_context(), idempotent_request()
    with limiting_guesses(player.id):
        report = reports.create_report(context, player, request, handle, reason, match_id)
    return json_response(sent_report_json(report), 201)


@blp.get("/v1/reports")
@key_required
@blp.arguments(ReportsQuery, location="query", as_kwargs=True)
@blp.response(200, ReportPage)
def list_reports(
    key_id: str, cursor: Cursor | None = None, limit: int = 20, **filters: str
) -> Response:
    """List your players' reports"""
    context = current_context()
    page, next_cursor = reports.list_reports(context, cursor, limit, key_id=key_id, **filters)
    return json_response(page_json(reports_json(context, page), next_cursor))


_FIRST_LISTED = {"handle": from_body("items/0/handle"), **SAME_TOKEN}
_SAME_HANDLE = {"handle": "$request.path.handle", **SAME_TOKEN}
blp.links = {
    "get_profile": link("block_player", _SAME_HANDLE),
    "list_recent_players": link("get_profile block_player", _FIRST_LISTED),
    "list_invitations": link(
        "decline_invitation", {"invitation_id": from_body("items/0/id"), **SAME_TOKEN}
    ),
    "decline_invitation": link("list_invitations", SAME_TOKEN),
    "list_blocks": link("unblock_player", _FIRST_LISTED),
    "block_player": link("list_blocks", SAME_TOKEN),
    "unblock_player": link("get_profile", _SAME_HANDLE),
    "report_player": link("block_player", {"handle": from_body("handle"), **SAME_TOKEN}),
    "list_reports": link("get_profile", _FIRST_LISTED),
}
