"""The schemas of events and webhooks, made from their classes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from marshmallow import fields

from whist_api.api.schemas import enums, scoring
from whist_api.api.schemas.base import ResponseSchema, doc, make_schema
from whist_api.api.schemas.fields import CardCode, Choice
from whist_api.rules.cards import Card, TrumpName
from whist_api.rules.events import EVENT_TYPES, Plays
from whist_api.rules.occupants import Controller
from whist_api.rules.scoring import Outcome, Result
from whist_api.rules.seats import Seat, Tally, Team
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Pause, Phase
from whist_api.rules.types import Json, Timestamp, typed_fields
from whist_api.service.listings import NamedSeats
from whist_api.service.webhooks import WEBHOOK_TYPES, WebhookData

_FIELDS: dict[object, Callable[..., fields.Field[Any]]] = {
    int: fields.Integer,
    str: fields.String,
    bool: fields.Boolean,
    NamedSeats: partial(fields.Nested, scoring.NamedSeats),
    Pause: fields.String,  # not an enumeration, so that causes can be added
    Timestamp: fields.DateTime,
    Card: CardCode,
    Seat: partial(Choice, enums.SEAT),
    Team: partial(Choice, enums.TEAM),
    TrumpName: partial(Choice, enums.TRUMP),
    Phase: partial(Choice, enums.PHASE),
    Controller: partial(Choice, enums.CONTROLLER),
    Difficulty: partial(Choice, enums.DIFFICULTY),
    Tally: partial(fields.Nested, scoring.Tally),
    Result: partial(fields.Nested, scoring.Result),
    Outcome: partial(fields.Nested, scoring.Outcome),
    Plays: partial(fields.List, fields.Nested(scoring.Play)),
}


def _fields_of(record: type) -> Json:
    return {at.name: _FIELDS[at.type](allow_none=at.nullable) for at in typed_fields(record)}


def _type_field(name: str) -> fields.String:
    return fields.String(metadata={"enum": [name]})


def _any_event_fields() -> Json:
    """The fields of every type together. One is nullable if it is so in any type."""
    merged: Json = {}
    for event in EVENT_TYPES.values():
        for name, field in _fields_of(event).items():
            if name not in merged or field.allow_none:
                merged[name] = field
    del merged["version"]
    return merged


EVENT_SCHEMAS = {
    name: make_schema(
        ResponseSchema,
        f"{event.__name__}Event",
        event.__doc__ or "",
        type=_type_field(name),
        **_fields_of(event),
    )
    for name, event in EVENT_TYPES.items()
}


class Event(ResponseSchema):
    """A change that everyone may see, of any type, so that a client reads one added later too.

    `KnownEvent` has a schema for each of today's types.
    """

    version = fields.Integer(metadata=doc("Counts from 1, with no gaps."))
    type = fields.String(metadata=doc("New types may be added. Skip those that you do not know."))

    optional = tuple(_any_event_fields())

    class Meta(ResponseSchema.Meta):
        include = _any_event_fields()


def _webhook_schema(data: type[WebhookData]) -> Any:
    description = data.__doc__ or ""
    inner = make_schema(ResponseSchema, f"{data.__name__}Data", description, **_fields_of(data))
    return make_schema(
        ResponseSchema,
        f"{data.__name__}Webhook",
        description,
        type=_type_field(data.type),
        timestamp=fields.DateTime(),
        data=fields.Nested(inner),
    )


WEBHOOK_SCHEMAS = {name: _webhook_schema(data) for name, data in WEBHOOK_TYPES.items()}
