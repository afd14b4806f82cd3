"""Describe hints, analyses, reviews and lessons."""

from marshmallow import fields

from whist_api import bots
from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import CardCode, Choice, Integer, QueryBoolean
from whist_api.api.schemas.reasons import Reason
from whist_api.features.coach import models
from whist_api.rules import reasons, view
from whist_api.rules.cards import CARDS
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.seats import Seat
from whist_api.rules.types import Json

_ADVISOR = enums.enumeration(
    "Advisor",
    ["book", "coach"],
    "Whose hint it is.",
    book="the default, which is Normal's card.",
    coach="the book's card if a review would call it good, and otherwise the best card.",
)
_OPTIONS = doc("Every legal card, the best first.")
_NAMES_CARD = doc("The reason's sentence names the card. If not, show the card beside it.")
_SAMPLE = bots.ReviewedPlay(
    trick_number=1,
    trick=(CARDS["2S"], CARDS["9S"]),
    card=CARDS["4S"],
    verdict=bots.Verdict.MISTAKE,
    tricks_lost=0.8,
    explanation=reasons.Reason(
        "missed_trick",
        variant="opponent",
        card="4S",
        best_card="KS",
        winning_card="9S",
        chance=0,
        best_chance=70,
    ),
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


def coached_json(hinted: bots.ReviewedPlay) -> Json:
    """Give the coach's hint, from its verdict on the book's card."""
    card, book_card, reason = bots.coached_card(hinted).code, hinted.card.code, hinted.reason
    if hinted.explanation:
        reason = reasons.Reason("better_than_book", card=card, book_card=book_card)
    return {
        "card": card,
        **reason_json(reason),
        "book_card": book_card,
        "explanation": view.reason(hinted.explanation),
    }


class HintQuery(RequestSchema):
    advisor = Choice(_ADVISOR, metadata=doc("The coach's hint counts as an analysis."))
    analysis = QueryBoolean(metadata=doc("Add `best_card` and `options`, which cost far more."))


class ReviewQuery(RequestSchema):
    seat = Choice(enums.SEAT, required=True, metadata=doc("The seat whose plays are judged."))


class LessonRequest(RequestSchema):
    """The turn to play again."""

    seat = Choice(enums.SEAT, required=True)
    trick_number = Integer(1, TRICKS_IN_HAND, required=True)

    examples = {"seventh_trick": {"seat": "south", "trick_number": 7}}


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
    book_card = CardCode(metadata=doc("From the coach: the book's card."))
    explanation = fields.Nested(
        Reason,
        allow_none=True,
        metadata=doc("From the coach: why `card` beats `book_card`, or null if they are the same."),
    )

    optional = ("best_card", "options", "book_card", "explanation")
    example = {"card": "KS", **reason_json(_SAMPLE.reason)}


class ReviewedPlay(ResponseSchema):
    """One card, judged in tricks and only on what its seat could know then."""

    trick_number = fields.Integer()
    trick = fields.List(CardCode(), metadata=doc("The cards that were on the table, in order."))
    card = CardCode()
    verdict = fields.String(
        metadata=doc("`forced`, `good`, `unclear`, `inaccuracy` or `mistake`. More may be added.")
    )
    tricks_lost = fields.Float(metadata=doc("Never negative, and 0 for a forced or good card."))
    explanation = fields.Nested(
        Reason,
        allow_none=True,
        metadata=doc("Why `best_card` beats `card`. Null for a forced or good card."),
    )
    best_card = CardCode()
    book_card = CardCode(metadata=doc("The card that the book's hint would have given."))
    reason = fields.Nested(Reason, metadata=doc("It explains `book_card`."))
    names_card = fields.Boolean(metadata=_NAMES_CARD)
    options = fields.List(fields.Nested(CardOption), metadata=_OPTIONS)


def analysis_json(analysis: bots.Analysis | bots.ReviewedPlay) -> Json:
    options = [
        {"card": option.card.code, "expected_tricks": option.expected_tricks}
        for option in analysis.options
    ]
    return {"best_card": analysis.best_card.code, "options": options}


def review_json(review: models.Review) -> Json:
    return {
        "number": review.number,
        "seat": review.seat,
        "tricks": review.tricks,
        "par": review.par,
        "tricks_lost": round(sum(play.tricks_lost for play in review.plays), 2),
        "worst_trick_number": review.worst and review.worst.trick_number,
        "summary": view.reason(review.summary),
        "plays": [_play_json(play) for play in review.plays],
    }


def _play_json(play: bots.ReviewedPlay) -> Json:
    return {
        "trick_number": play.trick_number,
        "trick": [card.code for card in play.trick],
        "card": play.card.code,
        "verdict": play.verdict,
        "tricks_lost": play.tricks_lost,
        "explanation": view.reason(play.explanation),
        "book_card": play.book_card.code,
        **reason_json(play.reason),
        **analysis_json(play),
    }


class Review(ResponseSchema):
    """One seat's thirteen cards in a scored hand."""

    number = fields.Integer()
    seat = Choice(enums.SEAT)
    tricks = fields.Integer(metadata=doc("What the seat's team took."))
    par = fields.Float(metadata=doc("What ordinary play takes with that team's cards."))
    tricks_lost = fields.Float(metadata=doc("The sum over `plays`."))
    worst_trick_number = fields.Integer(
        allow_none=True, metadata=doc("Where the most was lost. Null if no card is faulted.")
    )
    summary = fields.Nested(Reason, metadata=doc("Par, the tricks, and the hand's one lesson."))
    plays = fields.List(fields.Nested(ReviewedPlay))

    example = review_json(models.Review(1, Seat.SOUTH, [_SAMPLE], tricks=6, par=6.9))
