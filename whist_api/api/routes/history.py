from collections.abc import Iterable, Iterator, Sequence

import orjson
from flask import Response

from whist_api import pbn
from whist_api.api.auth import match_token_required
from whist_api.api.blueprint import MATCH, Blueprint
from whist_api.api.context import current_context
from whist_api.api.limits import count_review
from whist_api.api.links import SAME_MATCH, from_body, link
from whist_api.api.responses import json_response
from whist_api.api.schemas.history import (
    PBN_EXAMPLE,
    EventPage,
    EventsQuery,
    ResultList,
    ScoredHand,
    StreamedEvent,
    StreamHeaders,
)
from whist_api.api.schemas.review import Review, ReviewQuery, review_json
from whist_api.api.schemas.table import AfterQuery
from whist_api.rules import view
from whist_api.rules.events import Event
from whist_api.rules.seats import Seat
from whist_api.service.auth import MatchAccess
from whist_api.service.matches import read, review
from whist_api.service.matches.wait import follow_events

blp = Blueprint(
    "history",
    __name__,
    url_prefix=MATCH,
    description="What has happened in a match. All of it is public.",
)
_HAND = "/hands/<int(min=1, max=1000000):number>"


@blp.get("/events")
@match_token_required
@blp.arguments(EventsQuery, location="query", as_kwargs=True)
@blp.response(200, EventPage)
def list_events(
    access: MatchAccess, after: int = 0, limit: int = read.EVENTS_IN_A_VIEW
) -> Response:
    """List events

    In order and with no gaps, from the first unless `after` is given.
    """
    access = read.reload_with_events(current_context(), access, after, limit)
    items = [view.event(event) for event in access.events]
    return json_response({"items": items, "has_more": access.has_more_events})


@blp.get("/stream")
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
    context = current_context()
    waiter = context.waiters.add(access.stored.table.id, access.token, access.owner_id, None)
    after = after if last_event_id is None else last_event_id
    batches = follow_events(context, access, waiter, after)
    response = Response(_server_sent(batches), content_type="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"  # or nginx would hold events back
    response.call_on_close(lambda: context.waiters.remove(waiter))
    return response


@blp.get("/hands")
@match_token_required
@blp.response(200, ResultList)
def list_hands(access: MatchAccess) -> Response:
    """List the scored hands"""
    hands = read.list_scored_hands(current_context(), access)
    return json_response({"items": [view.result(scored.result) for scored in hands]})


@blp.get(_HAND)
@match_token_required
@blp.response(200, ScoredHand)
def get_hand(access: MatchAccess, number: int) -> Response:
    """Read a scored hand

    Its result, with the deal and every trick. A hand is not found until it is scored.
    """
    return json_response(view.scored_hand(read.get_scored_hand(current_context(), access, number)))


@blp.get(f"{_HAND}/pbn")
@match_token_required
@blp.response(
    200, {"type": "string"}, content_type="text/plain", examples={"Pbn": {"value": PBN_EXAMPLE}}
)
def get_hand_as_pbn(access: MatchAccess, number: int) -> Response:
    """Export a scored hand as PBN"""
    scored = read.get_scored_hand(current_context(), access, number)
    return Response(pbn.export(access.stored.table, scored), mimetype="text/plain")


@blp.get(f"{_HAND}/review")
@match_token_required
@blp.arguments(ReviewQuery, location="query", as_kwargs=True)
@blp.response(200, Review)
def review_hand(access: MatchAccess, number: int, seat: Seat) -> Response:
    """Review a seat's play in a scored hand

    Each card is judged in tricks, and only on what the seat could know then. It costs far more
    than a play, so it has a rate limit of its own.
    """
    scored = read.get_scored_hand(current_context(), access, number)
    count_review(access.token, access.stored.table.id)
    return json_response(review_json(number, seat, review.review_hand(access, scored, seat)))


def _server_sent(batches: Iterable[Sequence[Event]]) -> Iterator[bytes]:
    for events in batches:
        messages = [
            b"id: %d\ndata: %s\n\n" % (event.version, orjson.dumps(view.event(event)))
            for event in events
        ]
        yield b"".join(messages) or b": heartbeat\n\n"


blp.links = {
    "list_events": link("get_table", SAME_MATCH),
    "stream_events": link("get_table", SAME_MATCH),
    "list_hands": link("get_hand", {**SAME_MATCH, "number": from_body("items/0/number")}),
    "get_hand": link(
        "get_hand_as_pbn review_hand", {**SAME_MATCH, "number": "$request.path.number"}
    ),
    "review_hand": link("list_hands", SAME_MATCH),
    "get_hand_as_pbn": link("list_hands", SAME_MATCH),
}
