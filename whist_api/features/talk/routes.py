"""Serve the list of phrases, and the route with which a seat says one."""

from flask import Response

from whist_api.api.blueprint import Blueprint, link
from whist_api.api.caching import unchanging
from whist_api.api.guards import public
from whist_api.api.request import current_context, current_language, idempotent_request
from whist_api.api.responses import json_response
from whist_api.api.translation import template_of
from whist_api.features.matches.guards import seat_token_required
from whist_api.features.matches.routes import SAME_SEAT, SEAT_PATH
from whist_api.features.matches.schemas.seats import SeatView, seat_view_json
from whist_api.features.matches.schemas.table import AfterQuery
from whist_api.features.matches.service.access import MatchAccess
from whist_api.features.talk import service
from whist_api.features.talk.messages import PHRASES
from whist_api.features.talk.schemas import PhraseList, SayRequest

blp = Blueprint("talk", __name__, description="Greet and thank the others at a table.")


@blp.get("/v1/phrases")
@public
@unchanging
@blp.response(200, PhraseList)
def list_phrases() -> Response:
    """List the phrases

    All that a seat can say, in the language of `Accept-Language`.
    """
    language = current_language()
    items = [{"code": code, "text": template_of(PHRASES[code], language)} for code in PHRASES]
    return json_response({"items": items})


@blp.post(f"{SEAT_PATH}/say")
@seat_token_required
@blp.arguments(AfterQuery, location="query", as_kwargs=True)
@blp.arguments(SayRequest, as_kwargs=True)
@blp.response(200, SeatView)
@blp.errors("too_many_phrases", "match_too_long")
def say_phrase(access: MatchAccess, phrase: str, after: int | None = None) -> Response:
    """Say a phrase

    It adds a `said` event and changes nothing else, in any phase. A seat may say five phrases in
    30 seconds, and 100 in a match.
    """
    access = service.say(current_context(), access, idempotent_request(), phrase, after)
    return json_response(seat_view_json(access))


blp.links = {"say_phrase": link("get_seat_view", SAME_SEAT)}
