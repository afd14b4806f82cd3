"""Serve the routes with which a host runs a tournament."""

from typing import Any

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, from_body, link
from whist_api.api.request import current_context, idempotent_request
from whist_api.api.responses import created, json_response, no_content
from whist_api.features.accounts.guards import player_or_key_required
from whist_api.features.accounts.models import Caller
from whist_api.features.tournaments.guards import director_required, tournament_token_required
from whist_api.features.tournaments.routes import SAME_TOURNAMENT, TOURNAMENT_PATH
from whist_api.features.tournaments.schemas import tournaments as schemas
from whist_api.features.tournaments.schemas.tournaments import tournament_json
from whist_api.features.tournaments.service import creating, lifecycle, read
from whist_api.features.tournaments.service.access import (
    Role,
    TournamentAccess,
    access_of,
    open_tournament,
)
from whist_api.features.tournaments.service.watching import wait_for_change

blp = Blueprint(
    "tournaments", __name__, description="Hold a whist drive or a duplicate, and play in one."
)
_LOCATION = {"Location": {"description": "The new tournament.", "schema": {"type": "string"}}}


@blp.post("/v1/tournaments")
@player_or_key_required.creating()
@blp.arguments(schemas.TournamentRequest, arg_name="wanted")
@blp.response(201, schemas.CreatedTournament, headers=_LOCATION)
@blp.errors("conflicting_settings", "invalid_deal", "too_many_tournaments", "not_found")
def create_tournament(caller: Caller, wanted: creating.NewTournament) -> Response:
    """Create a tournament

    The caller is its host. Keep the invite and the spectator token, as they are not shown again.
    """
    context = current_context()
    tournament, links = creating.create_tournament(context, caller, idempotent_request(), wanted)
    body = tournament_json(access_of(context, tournament, caller, entry=None))
    return created("/v1/tournaments", body | links._asdict())


@blp.get("/v1/tournaments")
@player_or_key_required
@blp.arguments(schemas.TournamentListQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.TournamentPage)
def list_tournaments(caller: Caller, **query: Any) -> Response:
    """List your tournaments

    Those that the caller hosts or has entered, the newest first.
    """
    return json_response(
        schemas.page_json(*read.list_tournaments(current_context(), caller, **query))
    )


@blp.get(TOURNAMENT_PATH)
@tournament_token_required
@blp.arguments(schemas.RevisionQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.Tournament)
def get_tournament(access: TournamentAccess, after: int | None = None, wait: float = 0) -> Response:
    """Read a tournament

    With `wait`, it responds soon after any change, such as a hand being scored. The more are
    waiting, the later that is.
    """
    return json_response(tournament_json(wait_for_change(current_context(), access, after, wait)))


@blp.patch(TOURNAMENT_PATH)
@director_required
@blp.arguments(schemas.TournamentEdit, as_kwargs=True)
@blp.response(200, schemas.Tournament)
@blp.errors("conflicting_settings", "tournament_closed", "start_is_past")
def edit_tournament(access: TournamentAccess, **changes: Any) -> Response:
    """Change a tournament's name or times"""
    lifecycle.edit_tournament(current_context(), access.tournament.id, changes)
    return _as_it_is_now(access)


@blp.delete(TOURNAMENT_PATH)
@director_required
@blp.response(204)
def delete_tournament(access: TournamentAccess) -> Response:
    """Delete a tournament

    It is closed first. Its results and matches go with it, but a series keeps their points.
    """
    lifecycle.delete_tournament(current_context(), access.tournament.id)
    return no_content()


@blp.post(f"{TOURNAMENT_PATH}/invite")
@director_required
@blp.response(200, schemas.TournamentLinks)
def replace_tournament_invite(access: TournamentAccess) -> Response:
    """Replace the invite and the spectator token

    The old ones stop working. Those who have entered stay in.
    """
    links = lifecycle.replace_links(current_context(), idempotent_request(), access.tournament.id)
    return json_response(links._asdict())


@blp.post(f"{TOURNAMENT_PATH}/start")
@director_required
@blp.response(200, schemas.Tournament)
@blp.errors("tournament_closed", "already_started", "no_entrants")
def start_tournament(access: TournamentAccess) -> Response:
    """Start a tournament now

    A drive's first round is dealt. A duplicate that is running already is left as it is.
    """
    lifecycle.start_tournament(current_context(), idempotent_request(), access.tournament.id)
    return _as_it_is_now(access)


@blp.post(f"{TOURNAMENT_PATH}/close")
@director_required
@blp.response(200, schemas.Tournament)
def close_tournament(access: TournamentAccess) -> Response:
    """Close a tournament

    Unfinished hands are abandoned and do not count, and nor does the rest of their round in a
    drive. A repeat changes nothing.
    """
    lifecycle.close_tournament(current_context(), idempotent_request(), access.tournament.id)
    return _as_it_is_now(access)


def _as_it_is_now(access: TournamentAccess) -> Response:
    latest = open_tournament(current_context(), access.tournament.id, access.token, Role.HOST)
    return json_response(tournament_json(latest))


_READING = "get_tournament get_standings list_tables list_entries"
_HOSTING = "edit_tournament replace_tournament_invite start_tournament close_tournament"
blp.links = {
    "create_tournament": link(
        f"{_READING} enter_tournament {_HOSTING} delete_tournament",
        {"tournament_id": from_body("id"), **SAME_TOKEN},
    ),
    "list_tournaments": link(
        "get_tournament", {"tournament_id": from_body("items/0/id"), **SAME_TOKEN}
    ),
    "get_tournament": link("get_standings enter_tournament", SAME_TOURNAMENT),
    "edit_tournament": link("get_tournament", SAME_TOURNAMENT),
    "delete_tournament": link("list_tournaments", SAME_TOKEN),
    "replace_tournament_invite": link("enter_tournament", SAME_TOURNAMENT),
    "start_tournament": link("get_next_hand list_tables", SAME_TOURNAMENT),
    "close_tournament": link("get_standings get_boards_as_pbn", SAME_TOURNAMENT),
}
