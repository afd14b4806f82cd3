"""Describe creating a match."""

from typing import Any

from marshmallow import fields, post_load

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc, for_each, make_schema
from whist_api.api.schemas.fields import Boolean, Choice, Integer, Metadata, Name, Text
from whist_api.api.schemas.settings import SettingsRequest
from whist_api.core.tokens import TokenKind
from whist_api.features.accounts.schemas import MAX_EXTERNAL_ID_LENGTH, MAX_NAME_LENGTH, Handle
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.setup import SetupRequest, make_setup
from whist_api.features.matches.schemas.table import Table, table_json
from whist_api.features.matches.service.access import MatchAccess
from whist_api.features.matches.service.create import NewMatch, Tokens
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.types import Json

# South is on lead and holds the ace of spades, which is the example of a play.
_LESSON = "S:AKQ2.J43.T98.765 765.AKQ2.J43.T98 T98.765.AKQ2.J43 J43.T98.765.AKQ2"


class SeatRequest(RequestSchema):
    """Who is to sit in a seat."""

    controller = Choice(enums.CONTROLLER)
    name = Name(MAX_NAME_LENGTH)
    difficulty = Choice(enums.DIFFICULTY, allow_none=True, metadata=doc("For a computer only."))
    player_id = Text(
        64, metadata=doc("A player of the calling API key, who takes this client seat.")
    )
    handle = Handle(metadata=doc("Keep this open seat for this player. It then has no invite."))


SeatsRequest = make_schema(
    RequestSchema,
    "SeatsRequest",
    "South defaults to `client` and the rest to `computer`. They cannot all be computers.",
    **for_each(SEATS, fields.Nested(SeatRequest)),
)


class MatchRequest(RequestSchema):
    """Everything is optional."""

    settings = fields.Nested(SettingsRequest)
    seats = fields.Nested(SeatsRequest)
    setup = fields.Nested(SetupRequest)
    control = Choice(enums.CONTROL)
    fill_after_seconds = Integer(
        5,
        3600,
        allow_none=True,
        metadata=doc("This long after the first person sits down, computers take the open seats."),
    )
    rated = Boolean(
        metadata=doc(
            "For a player alone with three computers, and no undo, hints or `setup`. "
            "It abandons the player's other unfinished one."
        )
    )
    remember_settings = Boolean(
        metadata=doc(
            "False leaves the player's saved settings alone, as sending no `settings` does."
        )
    )
    external_id = Text(
        MAX_EXTERNAL_ID_LENGTH, allow_none=True, metadata=doc("Your own id. Only the host sees it.")
    )
    metadata = Metadata("Only the host sees it.")

    examples = {
        "lesson": {
            "seats": {"south": {"name": "Ada"}},
            "setup": {"deals": [{"pbn": _LESSON, "turn_up": "2C"}]},
        },
        "solo": {},
        "hard_rubber": {"settings": {"preset": "rubber", "difficulty": "hard"}},
        "with_a_friend": {
            "settings": {"turn_seconds": 60},
            "seats": {"south": {"name": "Ada"}, "north": {"controller": "open"}},
        },
    }

    @post_load
    def make_new_match(self, data: Json, **_: Any) -> NewMatch:
        seats = {Seat(name): given for name, given in data.pop("seats", {}).items()}
        return NewMatch(
            seats={seat: _make_seat(given) for seat, given in seats.items()},
            player_ids={
                seat: one["player_id"] for seat, one in seats.items() if "player_id" in one
            },
            handles={seat: one["handle"] for seat, one in seats.items() if "handle" in one},
            setup=make_setup(data.pop("setup", {})),
            **data,
        )


def _make_seat(data: Json) -> GivenSeat:
    implied = Controller.CLIENT if "player_id" in data else None
    if "handle" in data:
        implied = Controller.OPEN
    return GivenSeat(data.get("controller", implied), data.get("name"), data.get("difficulty"))


SecretsBySeat = make_schema(
    ResponseSchema,
    "SecretsBySeat",
    "A secret for each seat that has one.",
    optional=SEATS,
    **for_each(SEATS, fields.String()),
)


class Created(ResponseSchema):
    """A new match and its tokens, which are not shown again."""

    id = fields.String()
    host_token = fields.String(metadata=doc("Manages the match, and reads no hand."))
    spectator_token = fields.String(metadata=doc("Reads what is public."))
    seat_tokens = fields.Nested(SecretsBySeat, metadata=doc("For each client seat."))
    invites = fields.Nested(
        SecretsBySeat, metadata=doc("For each open seat that is kept for nobody. Each works once.")
    )
    table = fields.Nested(Table)

    example = {
        "id": samples.MATCH_ID,
        "host_token": f"{TokenKind.HOST}EXAMPLE",
        "spectator_token": f"{TokenKind.SPECTATOR}EXAMPLE",
        "seat_tokens": {"south": f"{TokenKind.SEAT}EXAMPLE"},
        "invites": {},
        "table": samples.TABLE,
    }


def created_json(tokens: Tokens, access: MatchAccess) -> Json:
    return {
        "id": access.stored.table.id,
        "host_token": tokens.host,
        "spectator_token": tokens.spectator,
        "seat_tokens": tokens.seats,
        "invites": tokens.invites,
        "table": table_json(access),
    }
