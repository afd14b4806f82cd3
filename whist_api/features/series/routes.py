"""Serve the routes of a series. `daily` is the id of the daily deal."""

from typing import Any

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, from_body, link
from whist_api.api.request import current_context, idempotent_request
from whist_api.api.responses import created, json_response, no_content
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.features.accounts.guards import player_or_key_required
from whist_api.features.accounts.models import Caller
from whist_api.features.series.guards import (
    may_join,
    series_host_required,
    series_member_required,
    series_token_required,
)
from whist_api.features.series.schemas import members as member_schemas
from whist_api.features.series.schemas import series as schemas
from whist_api.features.series.schemas.members import place_json
from whist_api.features.series.schemas.series import series_json
from whist_api.features.series.service import hosting, members, reading
from whist_api.features.series.service.access import SeriesAccess
from whist_api.features.tournaments.models import DAILY
from whist_api.features.tournaments.routes import csv_content, csv_response, wants_csv
from whist_api.features.tournaments.schemas.paging import PAGE, PlaceQuery, next_cursor
from whist_api.features.tournaments.schemas.tournaments import PageQuery, TournamentPage, page_json

blp = Blueprint(
    "series", __name__, description="Repeat a tournament and keep a season, or play the daily deal."
)
_PATH = "/v1/series/<series_id>"
_LOCATION = {"Location": {"description": "The new series.", "schema": {"type": "string"}}}


@blp.post("/v1/series")
@player_or_key_required.creating()
@blp.arguments(schemas.SeriesRequest, arg_name="wanted")
@blp.response(201, schemas.CreatedSeries, headers=_LOCATION)
@blp.errors("conflicting_settings", "too_many_series", "not_found")
def create_series(caller: Caller, wanted: hosting.NewSeries) -> Response:
    """Create a series

    The caller is its host. Keep the invite, as it is not shown again.
    """
    series, invite = hosting.create_series(current_context(), caller, idempotent_request(), wanted)
    shown = reading.view_series(current_context(), SeriesAccess(series, caller))
    return created("/v1/series", series_json(shown) | {"invite": invite})


@blp.get("/v1/series")
@player_or_key_required
@blp.arguments(PageQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.SeriesPage)
def list_series(caller: Caller, **query: Any) -> Response:
    """List your series

    Those that the caller hosts or has joined, the newest first. The daily deal is not listed.
    """
    page, cursor = reading.list_series(current_context(), caller, **query)
    return json_response({"items": [*map(series_json, page)], "next_cursor": cursor})


@blp.get(_PATH)
@series_token_required
@blp.response(200, schemas.Series)
def get_series(access: SeriesAccess) -> Response:
    """Read a series"""
    return json_response(series_json(reading.view_series(current_context(), access)))


@blp.patch(_PATH)
@series_host_required
@blp.arguments(schemas.SeriesEdit, as_kwargs=True)
@blp.response(200, schemas.Series)
@blp.errors("conflicting_settings", "series_ended")
def edit_series(access: SeriesAccess, **changes: Any) -> Response:
    """Change a series' name, timetable or scoring"""
    context = current_context()
    edited = hosting.edit_series(context, access.series.id, changes)
    return json_response(series_json(reading.view_series(context, access._replace(series=edited))))


@blp.delete(_PATH)
@series_host_required
@blp.response(204)
def delete_series(access: SeriesAccess) -> Response:
    """Delete a series

    Its table and its members go. Its tournaments stay, and one that has not started is closed.
    """
    hosting.delete_series(current_context(), access.series.id)
    return no_content()


@blp.post(f"{_PATH}/invite")
@series_host_required
@blp.response(200, schemas.SeriesInvite)
def replace_series_invite(access: SeriesAccess) -> Response:
    """Replace the invite

    The old one stops working. Those who have joined stay in.
    """
    invite = hosting.replace_invite(current_context(), idempotent_request(), access.series.id)
    return json_response({"invite": invite})


@blp.post(f"{_PATH}/members")
@may_join
@blp.arguments(member_schemas.MemberRequest, as_kwargs=True)
@blp.response(201, member_schemas.Member)
@blp.alt_response(200, schema=member_schemas.Member, description="Already a member", success=True)
@blp.errors("series_full")
def join_series(access: SeriesAccess, **wanted: str) -> Response:
    """Join a series

    A member can then enter each of its tournaments with no invite.
    """
    player, is_new = members.join(current_context(), access, idempotent_request(), **wanted)
    return json_response(member_schemas.member_json(player.id, player.name), 201 if is_new else 200)


@blp.get(f"{_PATH}/members")
@series_host_required
@blp.arguments(PlaceQuery, location="query", as_kwargs=True)
@blp.response(200, member_schemas.MemberPage)
def list_members(access: SeriesAccess, cursor: int = 0, limit: int = PAGE) -> Response:
    """List the members"""
    found = members.list_members(current_context(), access.series, cursor, limit + 1)
    items = [*map(member_schemas.listed_member_json, found[:limit])]
    return json_response(
        {"items": items, "next_cursor": next_cursor(cursor + limit, cursor + len(found))}
    )


@blp.delete(f"{_PATH}/members/<handle>")
@series_member_required
@blp.response(204)
def remove_member(access: SeriesAccess, handle: str) -> Response:
    """Leave a series, or remove a member

    One whom the host removes also leaves the current event, and cannot come back with the invite.
    Their points stay in the table.
    """
    members.end_membership(current_context(), access, handle)
    return no_content()


@blp.get(f"{_PATH}/tournaments")
@series_member_required
@blp.arguments(PageQuery, location="query", as_kwargs=True)
@blp.response(200, TournamentPage)
def list_series_tournaments(access: SeriesAccess, **query: Any) -> Response:
    """List a series' events"""
    return json_response(page_json(*reading.list_events(current_context(), access, **query)))


@blp.get(f"{_PATH}/standings")
@series_member_required
@blp.arguments(member_schemas.SeasonQuery, location="query", as_kwargs=True)
@blp.doc(responses={200: csv_content(member_schemas.SEASON_CSV_EXAMPLE)})
@blp.response(200, member_schemas.SeasonStandings)
def get_series_standings(
    access: SeriesAccess, season: str | None = None, cursor: int = 0, limit: int | None = None
) -> Response:
    """Read the season's table

    An event is added within seconds of its close. With `Accept: text/csv` the table comes as CSV,
    and whole unless `limit` is given.
    """
    context, season = current_context(), season or access.series.season
    if wants_csv():
        with COSTLY_WORK.job() as job:
            places = reading.list_places(context, access.series, season, cursor, limit)
            return csv_response(job.step(member_schemas.season_csv, places))

    limit = limit or PAGE
    found = reading.list_places(context, access.series, season, cursor, limit + 1)
    own = reading.find_own_place(context, access, season)
    page = {
        "items": [*map(place_json, found[:limit])],
        "next_cursor": next_cursor(cursor + limit, cursor + len(found)),
        "you": own and place_json(own),
    }
    response = json_response(page)
    response.vary.add("Accept")
    return response


_SAME_SERIES = {"series_id": "$request.path.series_id", **SAME_TOKEN}
_READING = "get_series list_members list_series_tournaments get_series_standings"
_HOSTING = "edit_series replace_series_invite join_series delete_series"
blp.links = {
    "create_series": link(f"{_READING} {_HOSTING}", {"series_id": from_body("id"), **SAME_TOKEN}),
    "list_series": link(
        "get_series get_series_standings list_series_tournaments join_series",
        {"series_id": DAILY, **SAME_TOKEN},
    ),
    "get_series": link(
        "get_tournament enter_tournament",
        {"tournament_id": from_body("current_tournament_id"), **SAME_TOKEN},
    ),
    "edit_series": link("get_series", _SAME_SERIES),
    "delete_series": link("list_series", SAME_TOKEN),
    "replace_series_invite": link("join_series", _SAME_SERIES),
    "join_series": link("remove_member", {**_SAME_SERIES, "handle": from_body("handle")}),
    "list_members": link("remove_member", {**_SAME_SERIES, "handle": from_body("items/0/handle")}),
    "remove_member": link("get_series_standings", _SAME_SERIES),
    "list_series_tournaments": link(
        "get_standings", {"tournament_id": from_body("items/0/id"), **SAME_TOKEN}
    ),
    "get_series_standings": link("list_series_tournaments", _SAME_SERIES),
}
