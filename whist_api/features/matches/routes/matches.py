"""Serve the routes that create, list, read and manage matches."""

from collections.abc import Callable
from functools import partial

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, bearer, from_body, link
from whist_api.api.caching import unchanging
from whist_api.api.guards import public
from whist_api.api.limits import limiting_invitations
from whist_api.api.request import current_context, current_language, idempotent_request
from whist_api.api.responses import created, json_response, no_content
from whist_api.api.schemas.settings import PresetList, preset_json
from whist_api.features.accounts.guards import player_or_key_required, token_optional
from whist_api.features.accounts.models import Caller
from whist_api.features.matches.guards import invite_allowed, permission_required
from whist_api.features.matches.queries.listings import Filters
from whist_api.features.matches.routes import MATCH_PATH, NEW_MATCH_HEADERS, SAME_MATCH
from whist_api.features.matches.schemas.listings import ListQuery, MatchPage, page_json
from whist_api.features.matches.schemas.matches import Created, MatchRequest, created_json
from whist_api.features.matches.schemas.table import AfterQuery, Table, WaitQuery, table_json
from whist_api.features.matches.service import create, delete, listings
from whist_api.features.matches.service.access import MatchAccess, Permission
from whist_api.features.matches.service.play import apply_action
from whist_api.features.matches.service.wait import long_poll
from whist_api.rules import hosting
from whist_api.rules.match import Match
from whist_api.rules.settings import PRESETS

blp = Blueprint("matches", __name__, description="Create a match, read its table, and manage it.")
_BY_CONTROL = "the host, or a seat as `control` allows"


@blp.get("/v1/presets")
@public
@unchanging
@blp.response(200, PresetList)
def list_presets() -> Response:
    """List the presets"""
    return json_response({"items": [preset_json(name, current_language()) for name in PRESETS]})


@blp.post("/v1/matches")
@token_optional.creating()
@blp.arguments(MatchRequest, arg_name="wanted")
@blp.response(201, Created, headers=NEW_MATCH_HEADERS)
@blp.errors(
    "conflicting_settings", "invalid_deal", "not_found", "forbidden", "too_many_invitations"
)
def create_match(caller: Caller, wanted: create.NewMatch) -> Response:
    """Create a match

    Everything is optional: an empty request seats you south with three computers, who have
    already played up to your first turn. Keep the tokens, as they are not shown again.
    """
    context, idempotent = current_context(), idempotent_request()
    with limiting_invitations(len(wanted.handles), caller.player_id, caller.key_id):
        tokens, access = create.create_match(context, caller, idempotent, wanted)
    return created("/v1/matches", created_json(tokens, access))


@blp.get("/v1/matches", tags=["players"])
@player_or_key_required
@blp.arguments(ListQuery, location="query", arg_name="filters")
@blp.response(200, MatchPage)
@blp.errors("forbidden")
def list_matches(caller: Caller, filters: Filters) -> Response:
    """List your matches

    Those of the calling player or API key, latest activity first.
    """
    page, next_cursor = listings.list_matches(current_context(), caller, filters)
    return json_response(page_json(page, next_cursor))


@blp.get(MATCH_PATH)
@invite_allowed
@blp.arguments(WaitQuery, location="query", as_kwargs=True)
@blp.response(200, Table)
def get_table(access: MatchAccess, after: int | None = None, wait: float = 0) -> Response:
    """Read the table

    It holds only what all four seats know. With `after` and `wait`, the answer comes once
    `version` passes `after`, or when the time is up. An unused invite serves as the token.
    """
    if after is not None:
        access = long_poll(current_context(), access, after, wait)
    return json_response(table_json(access))


@blp.delete(MATCH_PATH)
@permission_required(Permission.DELETE, "the host")
@blp.response(204)
def delete_match(access: MatchAccess) -> Response:
    """Delete a match

    Its events and hands go with it. Players' records stay.
    """
    delete.delete_match(current_context(), access)
    return no_content()


@blp.post(f"{MATCH_PATH}/pause")
@permission_required(Permission.PAUSE, _BY_CONTROL)
@blp.arguments(AfterQuery, location="query", as_kwargs=True)
@blp.response(200, Table)
@blp.errors("match_over", "match_too_long")
def pause_match(access: MatchAccess, after: int | None = None) -> Response:
    """Pause

    Hides every hand, and stops plays, computers and clocks. A repeat changes nothing.
    """
    return _manage(access, partial(hosting.pause, by=access.role.sits_at), after)


@blp.post(f"{MATCH_PATH}/resume")
@permission_required(Permission.PAUSE, _BY_CONTROL)
@blp.arguments(AfterQuery, location="query", as_kwargs=True)
@blp.response(200, Table)
@blp.errors("match_over")
def resume_match(access: MatchAccess, after: int | None = None) -> Response:
    """Resume

    Whoever must act gets a full turn, or what was left of a hurried one. A repeat changes nothing.
    """
    return _manage(access, hosting.resume, after)


@blp.post(f"{MATCH_PATH}/abandon")
@permission_required(Permission.ABANDON, _BY_CONTROL)
@blp.arguments(AfterQuery, location="query", as_kwargs=True)
@blp.response(200, Table)
@blp.errors("match_over")
def abandon_match(access: MatchAccess, after: int | None = None) -> Response:
    """Abandon

    Ends the match with no winner. It counts in nobody's record. A repeat changes nothing.
    """
    return _manage(access, hosting.abandon, after)


@blp.post(f"{MATCH_PATH}/restart")
@permission_required(Permission.RESTART, _BY_CONTROL).creating()
@blp.response(201, Table, headers=NEW_MATCH_HEADERS)
@blp.errors("last_client_seat")
def restart_match(access: MatchAccess) -> Response:
    """Restart

    Starts a match with the same settings and seats and fresh cards, which the old tokens open.
    A lesson starts from its position again. An unfinished match is abandoned. A second restart
    gives the same successor.
    """
    successor = create.restart_match(current_context(), access, idempotent_request())
    return created("/v1/matches", table_json(successor))


def _manage(access: MatchAccess, action: Callable[[Match], Match], after: int | None) -> Response:
    access = apply_action(current_context(), access, idempotent_request(), action, after=after)
    return json_response(table_json(access))


_NEW_MATCH = {"match_id": from_body("id")}
_AS_SOUTH = {**_NEW_MATCH, "seat": "south", **bearer("seat_tokens/south")}
_AS_HOST = {**_NEW_MATCH, **bearer("host_token")}
_FROM_A_TABLE = link("get_table list_events list_hands", SAME_MATCH)
blp.links = {
    "list_presets": link("create_match", {}),
    "create_match": {
        **link("get_seat_view get_legal_moves get_hint return_to_seat leave_seat hurry", _AS_SOUTH),
        **link("get_leaving_cost list_rated_hands", _AS_SOUTH),
        **link("get_table list_events stream_events list_hands", _AS_HOST),
        **link("pause_match abandon_match restart_match delete_match", _AS_HOST),
        **link("reassign_seat", {**_AS_HOST, "seat": "north"}),
        **link("join_seat", {**_NEW_MATCH, "seat": "north"}),
    },
    "list_matches": link("get_table", {"match_id": from_body("items/0/id"), **SAME_TOKEN}),
    "get_table": _FROM_A_TABLE,
    "delete_match": link("create_match", {}),
    "pause_match": link("resume_match", SAME_MATCH),
    "resume_match": _FROM_A_TABLE,
    "abandon_match": link("stream_events restart_match", SAME_MATCH),
    "restart_match": link("get_table", {**_NEW_MATCH, **SAME_TOKEN}),
}
