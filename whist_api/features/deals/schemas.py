"""Describe the deals of a PBN file."""

from marshmallow import fields

from whist_api import pbn
from whist_api.api.schemas import enums
from whist_api.api.schemas.base import ResponseSchema, doc
from whist_api.api.schemas.fields import CardCode, Choice
from whist_api.api.schemas.reasons import Reason
from whist_api.features.matches.schemas.history import PBN_FILE_EXAMPLE, Hands
from whist_api.pbn.reader import PbnFile
from whist_api.rules import view
from whist_api.rules.cards import codes
from whist_api.rules.types import Json

_OURS_ONLY = doc("Null unless this service exported the game.")


class PbnDeal(ResponseSchema):
    """A deal from a file, which can be sent as it is in `deals`."""

    board = fields.String(allow_none=True, metadata=doc("The file's label for it, if any."))
    dealer = Choice(enums.SEAT, allow_none=True, metadata=doc("Null if the file gives none."))
    hands = fields.Nested(Hands)
    trump = Choice(enums.TRUMP, allow_none=True, metadata=_OURS_ONLY)
    turn_up = CardCode(allow_none=True, metadata=_OURS_ONLY)


class SkippedGame(ResponseSchema):
    """A game with no whole deal."""

    line = fields.Integer(metadata=doc("That of its Deal tag, or else of its first tag."))
    reason = fields.Nested(Reason)


def file_json(file: PbnFile) -> Json:
    items = [
        {
            "board": deal.label,
            "dealer": deal.dealer,
            "hands": {seat: codes(cards) for seat, cards in deal.hands.items()},
            "trump": deal.trump,
            "turn_up": view.code(deal.turn_up),
        }
        for deal in file.boards
    ]
    skipped = [{"line": line, "reason": view.reason(why)} for line, why in file.skipped]
    return {"items": items, "skipped": skipped}


class PbnDeals(ResponseSchema):
    """Each whole deal of a file, once, and the games that were passed over."""

    items = fields.List(fields.Nested(PbnDeal))
    skipped = fields.List(fields.Nested(SkippedGame))

    example = file_json(pbn.read_file(f'{PBN_FILE_EXAMPLE}[Board "2"]\n'.encode()))
