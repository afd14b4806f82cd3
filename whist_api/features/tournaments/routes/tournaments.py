"""Serve the routes with which a host runs a tournament, and an entrant plays in it."""

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, from_body, link
from whist_api.api.request import current_context, idempotent_request
from whist_api.api.responses import created, json_response, no_content
from whist_api.features.accounts.guards import player_or_key_required
from whist_api.features.accounts.models import Caller
from whist_api.features.tournaments.guards import (
    entrant_required,
    may_enter,
    member_required,
    tournament_host_required,
    tournament_token_required,
)
from whist_api.features.tournaments.models import Tournament
from whist_api.features.tournaments.routes import SAME_TOURNAMENT, TOURNAMENT_PATH
from whist_api.features.tournaments.schemas import tournaments as schemas
from whist_api.features.tournaments.schemas.tournaments import tournament_json
from whist_api.features.tournaments.service import entering, lifecycle, read
from whist_api.features.tournaments.service.access import TournamentAccess, is_host
from whist_api.features.tournaments.service.next_hand import next_hand
from whist_api.rules.types import Millis

blp = Blueprint(
    "tournaments", __name__, description="Hold a whist drive or a duplicate, and play in one."
)
_LOCATION = {"Location": {"description": "The new tournament.", "schema": {"type": "string"}}}


@blp.post("/v1/tournaments")
@player_or_key_required.creating()
@blp.arguments(schemas.TournamentRequest, arg_name="wanted")
@blp.response(201, schemas.CreatedTournament, headers=_LOCATION)
@blp.errors("conflicting_settings", "invalid_deal", "too_many_tournaments", "not_found")
def create_tournament(caller: Caller, wanted: lifecycle.NewTournament) -> Response:
    """Create a tournament

    The caller is its host. Keep the invite, as it is not shown again.
    """
    tournament, invite = lifecycle.create_tournament(
        current_context(), caller, idempotent_request(), wanted
    )
    body = {**tournament_json(tournament, is_host=True), "invite": invite}
    return created("/v1/tournaments", body)


@blp.get("/v1/tournaments")
@player_or_key_required
@blp.arguments(schemas.TournamentListQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.TournamentPage)
def list_tournaments(
    caller: Caller, cursor: tuple[Millis, str] | None = None, limit: int = 20
) -> Response:
    """List your tournaments

    Those that the caller hosts or has entered, the newest first.
    """
    page, next_cursor = read.list_tournaments(current_context(), caller, cursor, limit)
    items = [tournament_json(tournament, is_host(tournament, caller)) for tournament in page]
    return json_response({"items": items, "next_cursor": next_cursor})


@blp.get(TOURNAMENT_PATH)
@tournament_token_required
@blp.response(200, schemas.Tournament)
def get_tournament(access: TournamentAccess) -> Response:
    """Read a tournament"""
    return json_response(tournament_json(access.tournament, access.is_host))


@blp.delete(TOURNAMENT_PATH)
@tournament_host_required
@blp.response(204)
def delete_tournament(access: TournamentAccess) -> Response:
    """Delete a tournament

    It is closed first. Its results and matches go with it.
    """
    lifecycle.delete_tournament(current_context(), access.tournament.id)
    return no_content()


@blp.post(f"{TOURNAMENT_PATH}/entries")
@may_enter
@blp.arguments(schemas.EntryRequest, as_kwargs=True)
@blp.response(201, schemas.Entry)
@blp.alt_response(200, schema=schemas.Entry, description="Already entered", success=True)
@blp.errors("tournament_closed", "entries_closed", "tournament_full")
def enter_tournament(
    caller: Caller, tournament: Tournament, invite: str | None = None, player_id: str | None = None
) -> Response:
    """Enter a tournament

    A drive takes entries until it starts, and a duplicate until it closes.
    """
    entry_id, player, is_new = entering.enter(
        current_context(), caller, idempotent_request(), tournament, invite, player_id
    )
    entry = {"id": entry_id, "player_id": player.id, "name": player.name, "handle": player.handle}
    return json_response(entry, 201 if is_new else 200)


@blp.delete(f"{TOURNAMENT_PATH}/entries/<entry_id>")
@member_required
@blp.response(204)
@blp.errors("tournament_closed")
def withdraw_entry(access: TournamentAccess, entry_id: str) -> Response:
    """Withdraw an entry

    An entrant may withdraw only its own. In a running drive a computer takes the place. In a
    duplicate, a hand in play counts as taking no tricks. A repeat changes nothing.
    """
    entering.withdraw(current_context(), access, entry_id)
    return no_content()


@blp.post(f"{TOURNAMENT_PATH}/start")
@tournament_host_required
@blp.response(200, schemas.Tournament)
@blp.errors("tournament_closed", "already_started", "no_entrants")
def start_tournament(access: TournamentAccess) -> Response:
    """Start a drive

    Closes the entries and deals the first round. A duplicate needs no start, and is left as it is.
    """
    context, tournament_id = current_context(), access.tournament.id
    started = lifecycle.start_tournament(context, idempotent_request(), tournament_id)
    return json_response(tournament_json(started, is_host=True))


@blp.post(f"{TOURNAMENT_PATH}/close")
@tournament_host_required
@blp.response(200, schemas.Tournament)
def close_tournament(access: TournamentAccess) -> Response:
    """Close a tournament

    Unfinished hands are abandoned and do not count. A repeat changes nothing.
    """
    context, tournament_id = current_context(), access.tournament.id
    closed = lifecycle.close_tournament(context, idempotent_request(), tournament_id)
    return json_response(tournament_json(closed, is_host=True))


@blp.post(f"{TOURNAMENT_PATH}/next")
@entrant_required
@blp.arguments(schemas.NextQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.NextHand)
def get_next_hand(access: TournamentAccess, wait: float = 0) -> Response:
    """Ask for your next hand

    It gives the same hand until that is over. Your player's token opens the match.
    """
    step = next_hand(current_context(), access, idempotent_request(), wait)
    return json_response(step._asdict())


_ITS_RESULTS = "get_tournament get_standings list_tables"
blp.links = {
    "create_tournament": link(
        f"{_ITS_RESULTS} enter_tournament start_tournament close_tournament delete_tournament",
        {"tournament_id": from_body("id"), **SAME_TOKEN},
    ),
    "list_tournaments": link(
        "get_tournament", {"tournament_id": from_body("items/0/id"), **SAME_TOKEN}
    ),
    "get_tournament": link("get_standings enter_tournament", SAME_TOURNAMENT),
    "delete_tournament": link("list_tournaments", SAME_TOKEN),
    "enter_tournament": {
        **link("get_next_hand start_tournament", SAME_TOURNAMENT),
        **link("withdraw_entry", {**SAME_TOURNAMENT, "entry_id": from_body("id")}),
    },
    "withdraw_entry": link("get_standings", SAME_TOURNAMENT),
    "start_tournament": link("get_next_hand list_tables", SAME_TOURNAMENT),
    "close_tournament": link("get_standings get_boards_as_pbn", SAME_TOURNAMENT),
    "get_next_hand": link(
        "get_seat_view",
        {"match_id": from_body("match_id"), "seat": from_body("seat"), **SAME_TOKEN},
    ),
}
