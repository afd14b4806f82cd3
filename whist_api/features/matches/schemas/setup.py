"""Describe a prearranged match's dealer, seed, score and deals."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from marshmallow import fields, post_load

from whist_api import pbn
from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, doc, for_each, make_schema
from whist_api.api.schemas.fields import CardInput, Choice, Integer, ShortList, Text
from whist_api.pbn.reader import LONGEST_LABEL
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.setup import GivenDeal, Setup, invalid_deal
from whist_api.rules.types import Json

_SAFE_IN_JAVASCRIPT = 2**53 - 1

# More than 13 get past this field, so that the rules can name the card at fault.
_HAND = ShortList(CardInput(), 52, required=True, metadata={"minItems": 13, "maxItems": 13})
HandsRequest = make_schema(
    RequestSchema,
    "HandsRequest",
    "Thirteen cards for each seat, which together make up the pack.",
    **for_each(SEATS, _HAND),
)


class BoardRequest(RequestSchema):
    """Give `hands` or `pbn`. With no `turn_up` or `trump`, the rotation gives trump."""

    hands = fields.Nested(HandsRequest)
    pbn = Text(
        16384, metadata=doc("A PBN deal, such as `N:AKQ.JT9.876.5432 ...`, or one whole game.")
    )
    turn_up = CardInput(
        allow_none=True, metadata=doc("A card of this hand's dealer. It names trump.")
    )
    trump = Choice(enums.TRUMP, allow_none=True)
    dealer = Choice(enums.SEAT, allow_none=True, metadata=doc("The deal passes on from there."))
    board = Text(LONGEST_LABEL, allow_none=True, metadata=doc("A label, which a tournament keeps."))


class DealRequest(BoardRequest):
    """Give `hands` or `pbn`, and `turn_up` or `trump` unless the settings rotate trump."""

    plays = ShortList(
        CardInput(), 51, metadata=doc("Cards already played, in order. The hand starts from there.")
    )


class StartingScore(RequestSchema):
    """The score at which the first game starts. It must not have won already."""

    north_south = Integer(0, 99)
    east_west = Integer(0, 99)

    @post_load
    def make_tally(self, data: Json, **_: Any) -> Tally:
        return Tally(**data)


class SetupRequest(RequestSchema):
    """For lessons, tests and duplicate play. A seed, score or deals make a match `prearranged`."""

    first_dealer = Choice(enums.SEAT)
    seed = Integer(
        -_SAFE_IN_JAVASCRIPT,
        _SAFE_IN_JAVASCRIPT,
        allow_none=True,
        metadata=doc(
            "Fixes the first dealer, the shuffles and the computers' choices. Never shown."
        ),
    )
    score = fields.Nested(StartingScore)
    deals = ShortList(
        fields.Nested(DealRequest), 64, metadata=doc("The first hands. Later ones are shuffled.")
    )


def make_setup(data: Json) -> Setup:
    # Not a post_load hook: a wrong deal is reported only once the whole request has its shape.
    deals = make_deals(data.pop("deals", ()), "setup.deals")
    return Setup(**data, deals=deals)


def make_deals(deals: Iterable[Json], field: str) -> list[GivenDeal]:
    return [_make_deal(deal, f"{field}.{index}") for index, deal in enumerate(deals)]


def _make_deal(data: Json, field: str) -> GivenDeal:
    if ("hands" in data) == ("pbn" in data):
        raise invalid_deal(field, Reason("hands_or_pbn"))
    if "hands" in data:
        deal = GivenDeal({Seat(name): cards for name, cards in data["hands"].items()})
    else:
        try:
            deal = pbn.read_deal(data["pbn"])
        except Refused as refusal:
            raise invalid_deal(f"{field}.pbn", refusal.reason) from None
    if data.get("turn_up") or data.get("trump"):  # in place of a game's own
        deal = replace(deal, turn_up=data.get("turn_up"), trump=data.get("trump"))
    dealer, label = data.get("dealer") or deal.dealer, data.get("board") or deal.label
    return replace(deal, dealer=dealer, plays=data.get("plays", ()), label=label)
