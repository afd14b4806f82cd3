"""Turning what the service gives into responses.

`blp.response` passes a ready `Response` through. That keeps marshmallow's `dump`, which is several
times slower than `rules.view`, off the hot path. The tests hold every answer to its schema.
"""

import orjson
from flask import Response, request

from whist_api.rules import view
from whist_api.rules.types import Json
from whist_api.service.auth import MatchAccess


def json_response(body: Json, status: int = 200, media_type: str = "application/json") -> Response:
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
    return Response(orjson.dumps(body, option=options), status, content_type=media_type)


def created_match(body: Json) -> Response:
    response = json_response(body, 201)
    response.headers["Location"] = f"{request.script_root}/v1/matches/{body['id']}"
    return response


def no_content() -> Response:
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


def table_json(access: MatchAccess) -> Json:
    seen = view.table_view(access.stored.table, access.events, access.has_more_events)
    return _for_host(access, seen)


def seat_view_json(access: MatchAccess) -> Json:
    match, seat = access.stored.match, access.seat
    seen = view.seat_view(
        match.table,
        seat,
        match.held(seat),
        access.role.is_host,
        access.events,
        access.has_more_events,
    )
    return _for_host(access, seen)


def _for_host(access: MatchAccess, seen: Json) -> Json:
    if access.role.is_host:
        seen |= {"external_id": access.stored.external_id, "metadata": access.stored.metadata}
    if access.role.is_key:
        for seat, shown in seen["seats"].items():
            shown["player_id"] = access.stored.credentials.players.get(seat)
    return seen
