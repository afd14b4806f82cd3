"""Serve a tournament's standings, tables and boards."""

from flask import Response, request

from whist_api.api.blueprint import Blueprint, link
from whist_api.api.request import current_context
from whist_api.api.responses import json_response
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.features.matches.schemas.history import PBN_FILE_EXAMPLE
from whist_api.features.tournaments.guards import member_required
from whist_api.features.tournaments.routes import SAME_TOURNAMENT, TOURNAMENT_PATH
from whist_api.features.tournaments.schemas import standings as schemas
from whist_api.features.tournaments.schemas.standings import PAGE, next_cursor, standing_json
from whist_api.features.tournaments.service import read
from whist_api.features.tournaments.service.access import TournamentAccess

blp = Blueprint(
    "results",
    __name__,
    url_prefix=TOURNAMENT_PATH,
    description="A tournament's standings, tables and boards.",
)
_CSV = {"schema": {"type": "string"}, "examples": {"Csv": {"value": schemas.STANDINGS_CSV_EXAMPLE}}}


@blp.get("/standings")
@member_required
@blp.arguments(schemas.ResultsQuery, location="query", as_kwargs=True)
@blp.doc(responses={200: {"content": {"text/csv": _CSV}}})
@blp.response(200, schemas.Standings)
def get_standings(access: TournamentAccess, cursor: int = 0, limit: int | None = None) -> Response:
    """Read the standings

    With `Accept: text/csv` they come as CSV, and whole unless `limit` is given.
    """
    standings = read.get_standings(current_context(), access)
    if request.accept_mimetypes.best_match(["application/json", "text/csv"]) == "text/csv":
        rows = COSTLY_WORK.run(schemas.standings_csv, standings[cursor:][:limit], access.is_key)
        return Response(rows, mimetype="text/csv", headers={"Vary": "Accept"})

    end = cursor + (limit or PAGE)
    own = [row for row in standings if access.entry and row.entry.id == access.entry.id]
    page = {
        "items": [standing_json(standing, access.is_key) for standing in standings[cursor:end]],
        "next_cursor": next_cursor(end, len(standings)),
        "you": standing_json(own[0]) if own else None,
    }
    response = json_response(page)
    response.vary.add("Accept")
    return response


@blp.get("/tables")
@member_required
@blp.response(200, schemas.DriveTables)
@blp.errors("wrong_format")
def list_tables(access: TournamentAccess) -> Response:
    """List the tables of a drive's round"""
    tables = read.list_tables(current_context(), access.tournament)
    return json_response(schemas.tables_json(access.tournament.round, tables))


@blp.get("/boards/<int(min=1, max=1000000):number>")
@member_required
@blp.arguments(schemas.ResultsQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.BoardResults)
@blp.errors("wrong_format")
def get_board(
    access: TournamentAccess, number: int, cursor: int = 0, limit: int = PAGE
) -> Response:
    """Read a duplicate's board and its results

    Until the close, it is shown only to those who have finished it, and to a host that is a key.
    """
    board, results, count = read.get_board(current_context(), access, number, cursor, limit)
    more = next_cursor(cursor + limit, count)
    return json_response(schemas.board_json(number, board, results, more))


@blp.get("/pbn")
@member_required
@blp.response(
    200,
    {"type": "string"},
    content_type="text/plain",
    examples={"Pbn": {"value": PBN_FILE_EXAMPLE}},
)
@blp.errors("wrong_format")
def get_boards_as_pbn(access: TournamentAccess) -> Response:
    """Export a closed duplicate's boards as PBN"""
    return Response(read.export_boards(current_context(), access.tournament), mimetype="text/plain")


blp.links = {
    "get_standings": link("get_board", {**SAME_TOURNAMENT, "number": "1"}),
    "list_tables": link("get_standings", SAME_TOURNAMENT),
    "get_board": link("get_standings", SAME_TOURNAMENT),
    "get_boards_as_pbn": link("get_tournament", SAME_TOURNAMENT),
}
