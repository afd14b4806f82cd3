"""Serve a match's events and scored hands."""

from collections.abc import Iterable, Iterator, Sequence

import orjson
from flask import Response

from whist_api import pbn
from whist_api.api.blueprint import Blueprint, from_body, link
from whist_api.api.request import current_context, current_language
from whist_api.api.responses import json_response, language_headers
from whist_api.api.translation import translate
from whist_api.features.matches.guards import match_token_required
from whist_api.features.matches.routes import HAND_PATH, MATCH_PATH, SAME_MATCH
from whist_api.features.matches.schemas.history import (
    PBN_EXAMPLE,
    EventPage,
    EventsQuery,
    ResultList,
    ScoredHand,
    StreamedEvent,
    StreamHeaders,
)
from whist_api.features.matches.schemas.table import AfterQuery
from whist_api.features.matches.service.access import (
    EVENTS_IN_A_VIEW,
    MatchAccess,
    get_scored_hand,
    list_scored_hands,
    reload_with_events,
)
from whist_api.features.matches.service.wait import follow_events, new_waiter
from whist_api.i18n import Language
from whist_api.rules import view
from whist_api.rules.events import Event

blp = Blueprint(
    "history", __name__, description="What has happened in a match. All of it is public."
)


@blp.get(f"{MATCH_PATH}/events")
@match_token_required
@blp.arguments(EventsQuery, location="query", as_kwargs=True)
@blp.response(200, EventPage)
def list_events(access: MatchAccess, after: int = 0, limit: int = EVENTS_IN_A_VIEW) -> Response:
    """List events

    In order and with no gaps, from the first unless `after` is given.
    """
    access = reload_with_events(current_context(), access, after, limit)
    items = [view.event(event) for event in access.events]
    return json_response({"items": items, "has_more": access.has_more_events})


@blp.get(f"{MATCH_PATH}/stream")
@match_token_required
@blp.arguments(AfterQuery, location="query", as_kwargs=True)
@blp.arguments(StreamHeaders, location="headers", as_kwargs=True)
@blp.response(200, StreamedEvent, content_type="text/event-stream")
def stream_events(
    access: MatchAccess, after: int = 0, last_event_id: int | None = None
) -> Response:
    """Follow events as they happen

    Server-sent events: `id` is the version and `data` the event. Comment lines are heartbeats.
    The stream closes after the last event of the match. Browsers read it with `fetch`.
    """
    context, waiter = current_context(), new_waiter(access)
    context.waiters.add(waiter)
    after = after if last_event_id is None else last_event_id
    batches = follow_events(context, access, waiter, after)
    language = current_language()
    body, headers = _server_sent(batches, language), language_headers(language)
    response = Response(body, headers=headers, content_type="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"  # or nginx would hold events back
    response.call_on_close(lambda: context.waiters.remove(waiter))
    return response


@blp.get(f"{MATCH_PATH}/hands")
@match_token_required
@blp.response(200, ResultList)
def list_hands(access: MatchAccess) -> Response:
    """List the scored hands"""
    hands = list_scored_hands(current_context(), access)
    return json_response({"items": [view.result(scored.result) for scored in hands]})


@blp.get(HAND_PATH)
@match_token_required
@blp.response(200, ScoredHand)
def get_hand(access: MatchAccess, number: int) -> Response:
    """Read a scored hand

    Its result, with the deal and every trick. A hand is not found until it is scored.
    """
    return json_response(view.scored_hand(get_scored_hand(current_context(), access, number)))


@blp.get(f"{HAND_PATH}/pbn")
@match_token_required
@blp.response(
    200, {"type": "string"}, content_type="text/plain", examples={"Pbn": {"value": PBN_EXAMPLE}}
)
def get_hand_as_pbn(access: MatchAccess, number: int) -> Response:
    """Export a scored hand as PBN"""
    scored = get_scored_hand(current_context(), access, number)
    return Response(pbn.export(access.stored.table, scored), mimetype="text/plain")


def _server_sent(batches: Iterable[Sequence[Event]], language: Language) -> Iterator[bytes]:
    for events in batches:
        shown = translate([view.event(event) for event in events], language)
        messages = [b"id: %d\ndata: %s\n\n" % (one["version"], orjson.dumps(one)) for one in shown]
        yield b"".join(messages) or b": heartbeat\n\n"


blp.links = {
    "list_events": link("get_table", SAME_MATCH),
    "stream_events": link("get_table", SAME_MATCH),
    "list_hands": link("get_hand", {**SAME_MATCH, "number": from_body("items/0/number")}),
    "get_hand": link(
        "get_hand_as_pbn get_par review_hand", {**SAME_MATCH, "number": "$request.path.number"}
    ),
    "get_hand_as_pbn": link("list_hands", SAME_MATCH),
}
