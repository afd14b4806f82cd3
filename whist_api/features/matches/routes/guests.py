"""Serve the routes that change who sits at a table, and the one that finds a quick match."""

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, bearer, from_body, link
from whist_api.api.limits import limiting_invitations
from whist_api.api.request import current_context, idempotent_request, request
from whist_api.api.responses import json_response
from whist_api.features.accounts.guards import player_required
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.matches.guards import (
    guest_allowed,
    host_required,
    seat_or_repeat_required,
    seat_token_required,
)
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.routes import SAME_SEAT, SEAT_PATH
from whist_api.features.matches.schemas.guests import (
    Joined,
    JoinRequest,
    LeaveRequest,
    LeavingCost,
    NewController,
    QuickMatch,
    QuickMatchRequest,
    Reassigned,
    ReassignRequest,
)
from whist_api.features.matches.schemas.seats import seat_view_json
from whist_api.features.matches.schemas.table import Table, table_json
from whist_api.features.matches.service import quick_match, seating
from whist_api.features.matches.service.access import MatchAccess
from whist_api.features.matches.service.leaving import cost_of_leaving
from whist_api.rules import view
from whist_api.rules.occupants import Controller
from whist_api.rules.seating import leaving_abandons
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty, Preset

blp = Blueprint("guests", __name__, description="Come to a table, leave it, and hand its seats on.")


@blp.post(f"{SEAT_PATH}/join")
@guest_allowed
@blp.arguments(JoinRequest, as_kwargs=True)
@blp.response(200, Joined)
@blp.errors("forbidden", "match_over", "seat_taken", "already_seated", "match_too_long")
def join_seat(
    caller: Caller,
    stored: StoredMatch,
    seat: Seat,
    invite: str | None = None,
    name: str | None = None,
) -> Response:
    """Take an open seat

    An invite works once. Send a player's token to tie that player to the seat. A seat that is kept
    for a player takes their token, and no invite.
    """
    context, idempotent = current_context(), idempotent_request()
    access = seating.join_seat(context, caller, idempotent, stored, seat, invite, name)
    return json_response({"token": access.token, "view": seat_view_json(access)})


@blp.get(f"{SEAT_PATH}/leaving-cost")
@seat_token_required
@blp.response(200, LeavingCost)
def get_leaving_cost(access: MatchAccess) -> Response:
    """Ask what leaving would cost

    The answer can change at any moment. If you tell a player that it costs nothing, leave with
    `only_if_free`.
    """
    cost, reason = cost_of_leaving(current_context(), access.stored, access.seat)
    abandons = leaving_abandons(access.stored.table, access.seat)
    return json_response({"cost": cost, "reason": view.reason(reason), "abandons": abandons})


@blp.post(f"{SEAT_PATH}/leave")
@seat_or_repeat_required
@blp.arguments(LeaveRequest, as_kwargs=True)
@blp.response(200, Table)
@blp.errors("match_over", "already_dealt", "leaving_costs")
def leave_seat(token: str | None, match_id: str, seat: Seat, **conditions: bool) -> Response:
    """Leave

    A computer takes the seat, and its token dies. At a quick table that has not been dealt, the
    seat opens again instead. When the last person leaves, the match is abandoned. In a match that
    is over, this only declines the rematch.
    """
    context, idempotent = current_context(), idempotent_request()
    access = seating.leave_seat(context, token, idempotent, match_id, seat, **conditions)
    return json_response(table_json(access))


@blp.put(SEAT_PATH)
@host_required
@blp.arguments(ReassignRequest, as_kwargs=True)
@blp.response(200, Reassigned)
@blp.errors(
    "stale_version",
    "match_over",
    "last_client_seat",
    "already_seated",
    "match_too_long",
    "too_many_invitations",
    "conflicting_settings",
)
def reassign_seat(
    access: MatchAccess,
    seat: Seat,
    controller: NewController,
    difficulty: Difficulty | None = None,
    player_id: str | None = None,
    expected_version: int | None = None,
    handle: str | None = None,
) -> Response:
    """Give a seat to a computer or a substitute, or reopen it

    The seat's old token and invite stop working at once. An open seat has a new invite, and the
    match waits until it is used. Only an API key can seat a substitute. At a `shared` table,
    anyone who is seated can give an open seat to a computer.
    """
    credentials = access.stored.credentials
    sent = 1 if handle and access.role.is_host else 0
    with limiting_invitations(sent, credentials.host_player_id, credentials.key_id):
        access, invite = seating.reassign_seat(
            current_context(),
            access,
            seat,
            Controller(controller),
            difficulty,
            player_id,
            expected_version,
            handle,
        )
    return json_response({"table": table_json(access), "invite": invite})


blp.links = {
    "join_seat": link("get_seat_view", {**SAME_SEAT, **bearer("token")}),
    "get_leaving_cost": link("leave_seat", SAME_SEAT),
    "leave_seat": link("create_match", {}),
    "reassign_seat": link(
        "join_seat", {"match_id": "$request.path.match_id", "seat": "$request.path.seat"}
    ),
}


quick = Blueprint("quick_match", __name__, description="Sit down with strangers.")


@quick.post("/v1/quick-match")
@player_required.creating()
@quick.arguments(QuickMatchRequest, as_kwargs=True)
@quick.response(200, QuickMatch)
@quick.errors("not_found")
def find_quick_match(player: Player, preset: Preset = Preset.STANDARD) -> Response:
    """Take a seat at a quick table

    A random free seat at the table that is waiting with this preset, or at a new one. Computers
    take the seats that are still open after 20 seconds. Asking again before you have played gives
    the same seat. Your player's token opens it.
    """
    caller = Caller(request.token, player, player.key_id)
    access = quick_match.find_quick_match(current_context(), caller, idempotent_request(), preset)
    match_id = access.stored.table.id
    return json_response(
        {"match_id": match_id, "seat": access.seat, "view": seat_view_json(access)}
    )


_THAT_SEAT = {"match_id": from_body("match_id"), "seat": from_body("seat"), **SAME_TOKEN}
quick.links = {"find_quick_match": link("get_seat_view get_leaving_cost leave_seat", _THAT_SEAT)}
