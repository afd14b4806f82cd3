"""Describe each type of event in the contract, from its class."""

from collections.abc import Callable
from functools import partial
from typing import Any

from marshmallow import fields

from whist_api.api.openapi import Api
from whist_api.api.openapi.converter import reference
from whist_api.api.schemas import enums
from whist_api.api.schemas.base import ResponseSchema, doc, make_schema
from whist_api.api.schemas.fields import CardCode, Choice
from whist_api.features.matches.models import NamedSeats
from whist_api.features.matches.schemas import scoring
from whist_api.rules.cards import Card, TrumpName
from whist_api.rules.events import EVENT_TYPES, Plays
from whist_api.rules.occupants import Controller
from whist_api.rules.scoring import Outcome, Result
from whist_api.rules.seats import Seat, Tally, Team
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Pause, Phase
from whist_api.rules.types import Json, Timestamp, typed_fields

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


def fields_of(record: type) -> Json:
    """Make a marshmallow field for each field of an event's or a webhook's dataclass."""
    return {name: _FIELDS[kind](allow_none=null) for name, kind, null in typed_fields(record)}


def type_field(name: str) -> fields.String:
    return fields.String(metadata={"enum": [name]})


def _any_event_fields() -> Json:
    """Merge the fields of every type. One is nullable if it is so in any type."""
    merged: Json = {}
    for event in EVENT_TYPES.values():
        for name, field in fields_of(event).items():
            if name not in merged or field.allow_none:
                merged[name] = field
    del merged["version"]
    return merged


EVENT_SCHEMAS = {
    name: make_schema(
        ResponseSchema,
        f"{event.__name__}Event",
        event.__doc__ or "",
        type=type_field(name),
        **fields_of(event),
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


def add_known_events(api: Api) -> None:
    """Describe today's events. Responses hold the open `Event`, as a new type breaks a union."""
    components, members = api.spec.components, {}
    for name, schema in EVENT_SCHEMAS.items():
        components.schema(schema.__name__, schema=schema)
        members[name] = reference(schema.__name__)
    mapping = {name: member["$ref"] for name, member in members.items()}
    known_event = {
        "description": "An `Event` of one of today's types, told apart by `type`.",
        "oneOf": [*members.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    components.schema("KnownEvent", known_event)
    is_known = {"properties": {"type": {"enum": [*members]}}}
    components.schemas["Event"] |= {"if": is_known, "then": reference("KnownEvent")}
