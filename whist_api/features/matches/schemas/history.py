"""Describe pages and streams of events, and scored hands."""

from marshmallow import fields

from whist_api import pbn
from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc, for_each, make_schema
from whist_api.api.schemas.fields import MAX_VERSION, CardCode, Choice, QueryInteger
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.events import Event
from whist_api.features.matches.schemas.scoring import Result
from whist_api.features.matches.schemas.table import AfterQuery, GatheredTrick
from whist_api.features.matches.service.access import EVENTS_IN_A_VIEW
from whist_api.rules import view
from whist_api.rules.seats import SEATS

PBN_EXAMPLE = pbn.export(samples.MATCH.table, samples.SCORED_HAND)
PBN_FILE_EXAMPLE = pbn.export_boards(
    samples.TOURNAMENT_ID, "Friday", samples.NOW, [("1", samples.BOARD)]
)


class EventsQuery(AfterQuery):
    limit = QueryInteger(1, 1000, metadata=doc(f"The most to give; {EVENTS_IN_A_VIEW} unless set."))


class EventPage(ResponseSchema):
    """Events in order, with no gaps."""

    items = fields.List(fields.Nested(Event))
    has_more = fields.Boolean(metadata=doc("More follow. Ask again after the last of these."))

    example = {"items": samples.TABLE["events"], "has_more": False}


class StreamHeaders(RequestSchema):
    last_event_id = QueryInteger(
        0,
        MAX_VERSION,
        data_key="Last-Event-ID",
        metadata=doc("The last version seen. It takes the place of `after`."),
    )


class StreamedEvent(ResponseSchema):
    """One message of an event stream."""

    id = fields.String(metadata=doc("The event's version."))
    data = fields.String(
        metadata=doc(
            "The event, as JSON.",
            contentMediaType="application/json",
            contentSchema={"$ref": "#/components/schemas/Event"},
        )
    )

    example = {"id": "7", "data": '{"version":7,"type":"resumed"}'}


class ResultList(ResponseSchema):
    """The results of the scored hands, in order."""

    items = fields.List(fields.Nested(Result))

    example = {"items": [view.result(samples.SCORED_HAND.result)]}


Hands = make_schema(
    ResponseSchema,
    "Hands",
    "The cards dealt to each seat.",
    **for_each(SEATS, fields.List(CardCode())),
)


class Deal(ResponseSchema):
    """The cards of a hand, as they were dealt."""

    hands = fields.Nested(Hands)
    turn_up = CardCode(allow_none=True, metadata=doc("Null if no card was turned up."))
    trump = Choice(enums.TRUMP)


class ScoredHand(Result):
    """A hand's result, with its deal and every trick."""

    deal = fields.Nested(Deal)
    played_tricks = fields.List(fields.Nested(GatheredTrick))

    example = view.scored_hand(samples.SCORED_HAND)
