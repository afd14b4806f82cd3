"""Turning what the service gives into responses."""

from typing import cast

import orjson
from flask import Response, current_app

from whist_api.rules import view
from whist_api.rules.reasons import Json
from whist_api.service.access import Visit
from whist_api.service.context import Context


def current_context() -> Context:
    return cast(Context, current_app.extensions["whist"])


def json_response(body: Json, status: int = 200, media_type: str = "application/json") -> Response:
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
    return Response(orjson.dumps(body, option=options), status, content_type=media_type)


def no_content() -> Response:
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


def table_of(visit: Visit) -> Json:
    return _labelled(
        visit, view.table_view(visit.stored.table, visit.events, visit.has_more_events)
    )


def seat_view_of(visit: Visit) -> Json:
    match, seat = visit.stored.match, visit.seat
    seen = view.seat_view(
        match.table, seat, match.held(seat), visit.is_host, visit.events, visit.has_more_events
    )
    return _labelled(visit, seen)


def _labelled(visit: Visit, seen: Json) -> Json:
    if visit.is_host:
        seen |= {"external_id": visit.stored.external_id, "metadata": visit.stored.metadata}
    return seen
