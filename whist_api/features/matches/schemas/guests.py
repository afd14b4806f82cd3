"""Describe joining a seat, handing it on, and finding a quick match."""

from enum import StrEnum

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import MAX_VERSION, Boolean, Choice, Integer, Name, Text
from whist_api.api.schemas.reasons import Reason
from whist_api.core.tokens import TokenKind
from whist_api.features.accounts.schemas import MAX_NAME_LENGTH, Handle
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.seats import SeatView
from whist_api.features.matches.schemas.table import Table
from whist_api.rules.occupants import Controller


class NewController(StrEnum):
    COMPUTER = Controller.COMPUTER.value
    OPEN = Controller.OPEN.value
    CLIENT = Controller.CLIENT.value


_NEW_CONTROLLER = enums.enumeration(
    "NewController", NewController, "What the host can make of a seat."
)


class JoinRequest(RequestSchema):
    """The seat's invite, and the name to show there."""

    invite = Text(255, metadata=doc("Required, unless the seat is kept for the calling player."))
    name = Name(MAX_NAME_LENGTH)

    examples = {"guest": {"invite": f"{TokenKind.INVITE}EXAMPLE", "name": "Grace"}}


class Joined(ResponseSchema):
    """A guest's token, and the view from the seat."""

    token = fields.String(metadata=doc("Reads and acts for the seat."))
    view = fields.Nested(SeatView)

    example = {"token": f"{TokenKind.SEAT}EXAMPLE", "view": samples.SEAT_VIEW}


class LeaveRequest(RequestSchema):
    """The conditions on which you leave. The body may be left out."""

    only_if_waiting = Boolean(metadata=doc("Refuse this once the first hand has been dealt."))
    only_if_free = Boolean(metadata=doc("Refuse this unless it costs nothing."))

    examples = {"plain": {}, "free": {"only_if_free": True}}


class LeavingCost(ResponseSchema):
    """What leaving a seat would cost now."""

    cost = fields.String(
        metadata=doc(
            "`nothing`, a `loss` in the record, the `tricks` of a tournament's hand, or only the "
            "`rating` of the hand in play. More may be added."
        )
    )
    reason = fields.Nested(Reason)
    abandons = fields.Boolean(metadata=doc("You are the last person, so the match would end."))

    example = {
        "cost": "loss",
        "reason": {
            "code": "leaving_costs",
            "message": "Other people are playing, so leaving counts as a loss.",
            "params": {"variant": "loss"},
        },
        "abandons": False,
    }


class ReassignRequest(RequestSchema):
    """What is to become of a seat."""

    controller = Choice(_NEW_CONTROLLER, required=True)
    difficulty = Choice(enums.DIFFICULTY, allow_none=True, metadata=doc("For a computer only."))
    player_id = Text(64, metadata=doc("With `client`: the substitute, a player of your API key."))
    handle = Handle(metadata=doc("With `open`: keep the seat for this player, with no invite."))
    expected_version = Integer(
        0,
        MAX_VERSION,
        allow_none=True,
        metadata=doc("Refuse this if the seat has changed since this version."),
    )

    examples = {
        "computer": {"controller": "computer", "difficulty": "easy"},
        "reopen": {"controller": "open"},
    }


class Reassigned(ResponseSchema):
    """The table after a seat has changed hands."""

    table = fields.Nested(Table)
    invite = fields.String(
        allow_none=True, metadata=doc("Null unless the seat is now open, and kept for nobody.")
    )

    example = {"table": samples.TABLE, "invite": None}


class QuickMatchRequest(RequestSchema):
    """The game that you want."""

    preset = Choice(enums.PRESET, metadata=doc("`standard` unless set."))

    examples = {"standard": {}, "rubber": {"preset": "rubber"}}


class QuickMatch(ResponseSchema):
    """Your seat at a quick table."""

    match_id = fields.String()
    seat = Choice(enums.SEAT)
    view = fields.Nested(SeatView)

    example = {"match_id": samples.MATCH_ID, "seat": "south", "view": samples.SEAT_VIEW}
