from marshmallow import fields

from whist_api.api.schemas import enums, samples
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import Choice
from whist_api.api.schemas.seats import SeatView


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
