"""Describe the plays, scores and names that tables, events, lists and webhooks all show."""

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import ResponseSchema, doc, for_each, make_schema
from whist_api.api.schemas.fields import CardCode, Choice
from whist_api.api.schemas.reasons import Reason
from whist_api.features.accounts.schemas import SEAT_BOT, SEAT_HANDLE
from whist_api.rules.seats import SEATS


class NamedSeat(ResponseSchema):
    """Who sits in a seat, in brief."""

    name = fields.String()
    handle = fields.String(allow_none=True, metadata=SEAT_HANDLE)
    bot = fields.Boolean(metadata=SEAT_BOT)
    controller = Choice(enums.CONTROLLER)
    player_id = fields.String(allow_none=True, metadata=doc("For the match's API key only."))

    optional = ("player_id",)


NamedSeats = make_schema(
    ResponseSchema, "NamedSeats", "Who sits where.", **for_each(SEATS, fields.Nested(NamedSeat))
)


class Play(ResponseSchema):
    """A card, and who played it."""

    seat = Choice(enums.SEAT)
    card = CardCode()


class Tally(ResponseSchema):
    """A number for each team."""

    north_south = fields.Integer()
    east_west = fields.Integer()


class Honours(ResponseSchema):
    """Three or four of the top trumps, dealt to one team."""

    team = Choice(enums.TEAM)
    cards = fields.List(CardCode())
    points = fields.Integer(metadata=doc("The points awarded."))
    reason = fields.Nested(
        Reason, allow_none=True, metadata=doc("Why the points fell short, if they did.")
    )


class Result(ResponseSchema):
    """How a hand was scored."""

    number = fields.Integer(metadata=doc("The hand's number, from 1."))
    game_number = fields.Integer()
    dealer = Choice(enums.SEAT)
    trump = Choice(enums.TRUMP)
    tricks = fields.Nested(Tally, metadata=doc("Tricks won."))
    trick_points = fields.Nested(Tally, metadata=doc("One point for each trick over six."))
    honours = fields.Nested(
        Honours, allow_none=True, metadata=doc("Null unless honours are on and a team had them.")
    )
    score_before = fields.Nested(Tally)
    score_after = fields.Nested(Tally)


class Outcome(ResponseSchema):
    """How a match finished."""

    winner = Choice(enums.TEAM, allow_none=True, metadata=doc("Null for a draw."))
    rubber_bonus = fields.Integer(
        metadata=doc("2 for a rubber, else 0. It is not part of `score`.")
    )
