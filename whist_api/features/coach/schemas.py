"""Describe hints, analyses and reviews."""

from collections.abc import Sequence

from marshmallow import fields

from whist_api import bots
from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import CardCode, Choice, QueryBoolean
from whist_api.api.schemas.reasons import Reason
from whist_api.rules import reasons, view
from whist_api.rules.cards import CARDS
from whist_api.rules.seats import Seat
from whist_api.rules.types import Json

_OPTIONS = doc("Every legal card, the best first.")
_NAMES_CARD = doc("The reason's sentence names the card. If not, show the card beside it.")
_SAMPLE = bots.ReviewedPlay(
    trick_number=1,
    card=CARDS["4S"],
    verdict=bots.Verdict.MISTAKE,
    tricks_lost=0.8,
    best_card=CARDS["KS"],
    book_card=CARDS["KS"],
    reason=reasons.Reason(
        "third_hand_high",
        variant="no_equals",
        card="KS",
        suit="spades",
        led_card="2S",
        winning_card="9S",
    ),
    options=(bots.Option(CARDS["KS"], 7.4), bots.Option(CARDS["4S"], 6.6)),
)


def reason_json(reason: reasons.Reason) -> Json:
    return {"reason": view.reason(reason), "names_card": "{card}" in reason.entry.template}


class HintQuery(RequestSchema):
    analysis = QueryBoolean(metadata=doc("Add `best_card` and `options`, which cost far more."))


class ReviewQuery(RequestSchema):
    seat = Choice(enums.SEAT, required=True, metadata=doc("The seat whose plays are judged."))


class CardOption(ResponseSchema):
    """A legal card, and what it is worth on what the seat knew."""

    card = CardCode()
    expected_tricks = fields.Float(metadata=doc("For the seat's team, in the whole hand."))


class Hint(ResponseSchema):
    """A card to play, and why."""

    card = CardCode()
    reason = fields.Nested(Reason)
    names_card = fields.Boolean(metadata=_NAMES_CARD)
    best_card = CardCode(metadata=doc("With `analysis`: the search's choice."))
    options = fields.List(fields.Nested(CardOption), metadata=_OPTIONS)

    optional = ("best_card", "options")
    example = {"card": "KS", **reason_json(_SAMPLE.reason)}


class ReviewedPlay(ResponseSchema):
    """One card, judged in tricks and only on what its seat could know then."""

    trick_number = fields.Integer()
    card = CardCode()
    verdict = fields.String(
        metadata=doc("`forced`, `good`, `inaccuracy` or `mistake`. More may be added.")
    )
    tricks_lost = fields.Float(metadata=doc("Never negative, and 0 for a forced or good card."))
    best_card = CardCode()
    book_card = CardCode(metadata=doc("The card that a hint would have given."))
    reason = fields.Nested(Reason, metadata=doc("It explains `book_card`."))
    names_card = fields.Boolean(metadata=_NAMES_CARD)
    options = fields.List(fields.Nested(CardOption), metadata=_OPTIONS)


def analysis_json(analysis: bots.Analysis | bots.ReviewedPlay) -> Json:
    options = [
        {"card": option.card.code, "expected_tricks": option.expected_tricks}
        for option in analysis.options
    ]
    return {"best_card": analysis.best_card.code, "options": options}


def review_json(number: int, seat: Seat, plays: Sequence[bots.ReviewedPlay]) -> Json:
    return {
        "number": number,
        "seat": seat,
        "tricks_lost": round(sum(play.tricks_lost for play in plays), 2),
        "plays": [_play_json(play) for play in plays],
    }


def _play_json(play: bots.ReviewedPlay) -> Json:
    return {
        "trick_number": play.trick_number,
        "card": play.card.code,
        "verdict": play.verdict,
        "tricks_lost": play.tricks_lost,
        "book_card": play.book_card.code,
        **reason_json(play.reason),
        **analysis_json(play),
    }


class Review(ResponseSchema):
    """One seat's thirteen cards in a scored hand."""

    number = fields.Integer()
    seat = Choice(enums.SEAT)
    tricks_lost = fields.Float(metadata=doc("The sum over `plays`."))
    plays = fields.List(fields.Nested(ReviewedPlay))

    example = review_json(1, Seat.SOUTH, [_SAMPLE])
