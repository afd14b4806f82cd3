"""Serve a tournament's standings, tables and boards."""

from flask import Response
from orjson import OPT_NON_STR_KEYS, Fragment, dumps

from whist_api.api.blueprint import Blueprint, link
from whist_api.api.request import current_context
from whist_api.api.responses import json_response
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.features.matches.schemas.history import PBN_FILE_EXAMPLE
from whist_api.features.tournaments.guards import reader_required
from whist_api.features.tournaments.routes import (
    SAME_TOURNAMENT,
    TOURNAMENT_PATH,
    csv_content,
    csv_response,
    wants_csv,
)
from whist_api.features.tournaments.schemas import standings as schemas
from whist_api.features.tournaments.schemas.paging import PAGE, PlaceQuery, next_cursor
from whist_api.features.tournaments.schemas.standings import standing_json
from whist_api.features.tournaments.service import read
from whist_api.features.tournaments.service.access import TournamentAccess
from whist_api.features.tournaments.service.crowds import shared
from whist_api.features.tournaments.service.ranking import get_ranking

blp = Blueprint(
    "results",
    __name__,
    url_prefix=TOURNAMENT_PATH,
    description="A tournament's standings, tables and boards.",
)


@blp.get("/standings")
@reader_required
@blp.arguments(PlaceQuery, location="query", as_kwargs=True)
@blp.doc(responses={200: csv_content(schemas.STANDINGS_CSV_EXAMPLE)})
@blp.response(200, schemas.Standings)
def get_standings(access: TournamentAccess, cursor: int = 0, limit: int | None = None) -> Response:
    """Read the standings

    With `Accept: text/csv` they come as CSV, and whole unless `limit` is given.
    """
    context, tournament = current_context(), access.tournament
    ranking = get_ranking(context, tournament)
    if wants_csv():
        with COSTLY_WORK.job() as job:
            found = read.list_standings(context, access, ranking.places[cursor:][:limit])
            rows = [one.with_tricks() if access.is_own(one.side) else one for one in found]
            return csv_response(job.step(schemas.standings_csv, rows, access.is_key))

    end = cursor + (limit or PAGE)

    def write_rows() -> list[tuple[read.Standing, Fragment]]:
        found = read.list_standings(context, access, ranking.places[cursor:end])
        return [(one, Fragment(dumps(standing_json(one, access.is_key)))) for one in found]

    written = shared(
        context, tournament, (ranking, cursor, end, access.sees_tricks, access.is_key), write_rows
    )
    own = read.find_own_standing(access, ranking)
    page = {
        "items": [
            standing_json(one.with_tricks()) if access.is_own(one.side) else row
            for one, row in written
        ],
        "next_cursor": next_cursor(end, len(ranking.places)),
        "you": own and standing_json(own),
    }
    response = json_response(page)
    response.vary.add("Accept")
    return response


@blp.get("/tables")
@reader_required
@blp.arguments(schemas.RoundQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.DriveTables)
@blp.errors("wrong_format")
def list_tables(access: TournamentAccess, **query: int) -> Response:
    """List the tables of a drive's round

    The host's token opens each table's match, as a spectator's does.
    """
    context, drive = current_context(), access.tournament
    number = query.get("round", drive.round)

    def write_tables() -> bytes:
        tables = read.list_tables(context, drive, number)
        return dumps([*map(schemas.table_json, tables)], option=OPT_NON_STR_KEYS)

    items = shared(context, drive, (number, drive.revision, drive.hands_in_play), write_tables)
    return json_response({"round": number, "items": Fragment(items)})


@blp.get("/boards/<int(min=1, max=1000000):number>")
@reader_required
@blp.arguments(PlaceQuery, location="query", as_kwargs=True)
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
    label = access.tournament.label_of(number)
    return json_response(schemas.board_json(number, label, board, results, more))


@blp.get("/pbn")
@reader_required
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
