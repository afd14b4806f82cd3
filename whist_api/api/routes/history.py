from collections.abc import Iterable, Iterator

import orjson
from flask import Response, request

from whist_api.api import parsing, pbn
from whist_api.api.operation import MATCH, Who
from whist_api.api.resource import Call, Resource
from whist_api.api.schemas import answers, requests
from whist_api.rules import view
from whist_api.rules.reasons import Invalid, Json
from whist_api.service import reading

resource = Resource("history", "What has happened in a match. All of it is public.")
_HAND = f"{MATCH}/hands/<int(min=1, max=1000000):number>"


@resource.operation(
    "GET", f"{MATCH}/events", Who.ANY_TOKEN, answers.EventPage, query=requests.EventsQuery
)
def list_events(call: Call) -> Json:
    """List events

    In order and with no gaps, from the first unless `after` is given.
    """
    visit = reading.reread(call.context, call.visit, **{"after": 0, **call.query})
    return {"items": visit.events, "has_more": visit.has_more_events}


@resource.operation(
    "GET",
    f"{MATCH}/stream",
    Who.ANY_TOKEN,
    answers.StreamedEvent,
    media_type="text/event-stream",
    query=requests.AfterQuery,
    headers={"Last-Event-ID": "The last version seen. It takes the place of `after`."},
)
def stream_events(call: Call) -> Response:
    """Follow events as they happen

    Server-sent events: `id` is the version and `data` the event. Comment lines are heartbeats.
    The stream closes after the last event of the match. Browsers read it with `fetch`.
    """
    after = _last_event_id(call.query.get("after", 0))
    waiters, visit = call.context.waiters, call.visit
    waiter = waiters.add(visit.stored.table.id, visit.token, None)
    batches = reading.follow(call.context, visit, waiter, after)
    response = Response(_as_stream(batches), content_type="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"  # or nginx would hold events back
    response.call_on_close(lambda: waiters.remove(waiter))
    return response


@resource.operation("GET", f"{MATCH}/hands", Who.ANY_TOKEN, answers.ResultList)
def list_hands(call: Call) -> Json:
    """List the scored hands"""
    hands = reading.scored_hands(call.context, call.visit)
    return {"items": [view.result(scored.result) for scored in hands]}


@resource.operation("GET", _HAND, Who.ANY_TOKEN, answers.ScoredHand)
def get_hand(call: Call) -> Json:
    """Read a scored hand

    Its result, with the deal and every trick. A hand is not found until it is scored.
    """
    return view.scored_hand(reading.scored_hand(call.context, call.visit, call.path["number"]))


@resource.operation("GET", f"{_HAND}/pbn", Who.ANY_TOKEN, media_type="text/plain")
def get_hand_as_pbn(call: Call) -> Response:
    """Export a scored hand as PBN"""
    scored = reading.scored_hand(call.context, call.visit, call.path["number"])
    return Response(pbn.export(call.visit.stored.table, scored), mimetype="text/plain")


def _last_event_id(otherwise: int) -> int:
    header = request.headers.get("Last-Event-ID")
    if not header:
        return otherwise
    try:
        return int(parsing.load(requests.AfterQuery(), {"after": header})["after"])
    except Invalid as invalid:
        raise Invalid(invalid.code, {"Last-Event-ID": invalid.faults["after"]}) from None


def _as_stream(batches: Iterable[list[Json]]) -> Iterator[bytes]:
    for events in batches:
        messages = [b"id: %d\ndata: %s\n\n" % (e["version"], orjson.dumps(e)) for e in events]
        yield b"".join(messages) or b": heartbeat\n\n"
