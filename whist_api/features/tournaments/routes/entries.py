"""Serve the routes with which a player enters a tournament, plays in it and leaves it."""

from typing import Any

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, from_body, link
from whist_api.api.request import current_context, idempotent_request
from whist_api.api.responses import json_response, no_content
from whist_api.features.accounts.models import Caller
from whist_api.features.tournaments.guards import (
    director_required,
    entrant_required,
    may_enter,
    member_required,
    tournament_host_required,
)
from whist_api.features.tournaments.models import Tournament
from whist_api.features.tournaments.routes import SAME_TOURNAMENT, TOURNAMENT_PATH
from whist_api.features.tournaments.schemas import entries as schemas
from whist_api.features.tournaments.schemas.paging import PAGE
from whist_api.features.tournaments.service import entering, read, withdrawing
from whist_api.features.tournaments.service.access import TournamentAccess
from whist_api.features.tournaments.service.next_hand import next_hand

blp = Blueprint("entries", __name__, url_prefix=TOURNAMENT_PATH)
_TAGS = ["tournaments"]  # generated clients group their methods by tag


@blp.post("/entries", tags=_TAGS)
@may_enter
@blp.arguments(schemas.EntryRequest, as_kwargs=True)
@blp.response(201, schemas.Entry)
@blp.alt_response(200, schema=schemas.Entry, description="Already entered", success=True)
@blp.errors(
    "tournament_closed", "entries_closed", "tournament_full", "pair_complete", "already_paired"
)
def enter_tournament(caller: Caller, tournament: Tournament, **wanted: str) -> Response:
    """Enter a tournament

    A drive takes entries until it starts, or with `late_entry` until its last round. A duplicate
    takes them until it closes.
    """
    entered = entering.enter(current_context(), caller, idempotent_request(), tournament, **wanted)
    return json_response(schemas.entered_json(entered), 201 if entered.is_new else 200)


@blp.get("/entries", tags=_TAGS)
@tournament_host_required
@blp.arguments(schemas.EntryListQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.EntryPage)
def list_entries(
    access: TournamentAccess, removed: bool = False, cursor: int = 0, limit: int = PAGE
) -> Response:
    """List the entries

    Unlike the standings, it has those who withdrew or were removed before they played.
    """
    sides, has_more = read.list_sides(current_context(), access.tournament, removed, cursor, limit)
    items = [schemas.listed_json(side) for side in sides]
    return json_response({"items": items, "next_cursor": str(cursor + limit) if has_more else None})


@blp.delete("/entries/<entry_id>", tags=_TAGS)
@member_required
@blp.response(204)
@blp.errors("tournament_closed")
def withdraw_entry(access: TournamentAccess, entry_id: str) -> Response:
    """Withdraw or remove an entry

    An entrant may withdraw only itself. Another's entry that the host withdraws is `removed`, and
    only the host can enter it again. In a drive or a pair, a computer takes the place. In a
    duplicate, a hand in play counts as taking no tricks. A repeat changes nothing.
    """
    withdrawing.withdraw(current_context(), access, entry_id)
    return no_content()


@blp.post("/entries/<entry_id>/readmit", tags=_TAGS)
@director_required
@blp.response(204)
@blp.errors("tournament_closed", "entries_closed", "tournament_full")
def readmit_entry(access: TournamentAccess, entry_id: str) -> Response:
    """Let a removed entry back in

    Any other entry is left as it is.
    """
    entering.readmit(current_context(), idempotent_request(), access.tournament, entry_id)
    return no_content()


@blp.post("/next", tags=_TAGS)
@entrant_required
@blp.arguments(schemas.NextQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.NextHand)
def get_next_hand(access: TournamentAccess, **options: Any) -> Response:
    """Ask for your next hand

    It gives the same hand until that is over. Your player's token opens the match. A pair's board
    is dealt once both have asked.
    """
    step = next_hand(current_context(), access, idempotent_request(), **options)
    return json_response(step._asdict())


@blp.get("/hands/<match_id>", tags=_TAGS)
@member_required
@blp.response(200, schemas.TournamentHand)
def get_tournament_hand(access: TournamentAccess, match_id: str) -> Response:
    """Read the board and table of one of its matches"""
    hand = read.get_hand(current_context(), access.tournament, match_id)
    return json_response(schemas.hand_json(access.tournament, hand))


blp.links = {
    "enter_tournament": {
        **link("get_next_hand start_tournament list_entries", SAME_TOURNAMENT),
        **link("withdraw_entry", {**SAME_TOURNAMENT, "entry_id": from_body("id")}),
    },
    "list_entries": link(
        "withdraw_entry", {**SAME_TOURNAMENT, "entry_id": from_body("items/0/entry_id")}
    ),
    "withdraw_entry": link(
        "readmit_entry", {**SAME_TOURNAMENT, "entry_id": "$request.path.entry_id"}
    ),
    "readmit_entry": link("get_standings", SAME_TOURNAMENT),
    "get_next_hand": {
        **link(
            "get_seat_view",
            {"match_id": from_body("match_id"), "seat": from_body("seat"), **SAME_TOKEN},
        ),
        **link("get_tournament_hand", {**SAME_TOURNAMENT, "match_id": from_body("match_id")}),
    },
    "get_tournament_hand": link("get_tournament", SAME_TOURNAMENT),
}
