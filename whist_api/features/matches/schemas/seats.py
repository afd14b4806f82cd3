"""Describe a seat's moves, and what it is shown."""

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import MAX_VERSION, CardCode, CardInput, Choice, Integer
from whist_api.api.schemas.reasons import Reason
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.table import VERSION, Table, with_stored_fields
from whist_api.features.matches.service.access import MatchAccess
from whist_api.rules import view
from whist_api.rules.types import Json


class MoveRequest(RequestSchema):
    """An undo or an advance. The body may be left out."""

    expected_version = Integer(
        0,
        MAX_VERSION,
        allow_none=True,
        metadata=doc("Refuse the move if the cards or the phase have changed since this version."),
    )

    examples = {"plain": {}, "guarded": {"expected_version": 7}}


class PlayRequest(MoveRequest):
    """A card to play."""

    card = CardInput(required=True)

    examples = {"plain": {"card": "AS"}, "guarded": {"card": "AS", "expected_version": 2}}


class HeldCard(ResponseSchema):
    """A card in a seat's hand."""

    card = CardCode()
    label = fields.String(metadata=doc("Such as: Ace of spades."))
    playable = fields.Boolean()
    reason = fields.Nested(
        Reason, allow_none=True, metadata=doc("Why not. Null if the card is playable.")
    )


class Action(ResponseSchema):
    """Whether a seat may do something now."""

    allowed = fields.Boolean()
    reason = fields.Nested(
        Reason, allow_none=True, metadata=doc("Why not. Null if the action is allowed.")
    )


class Actions(ResponseSchema):
    """What a seat may do now."""

    play = fields.Nested(Action)
    undo = fields.Nested(Action)
    advance = fields.Nested(Action)
    pause = fields.Nested(Action)
    resume = fields.Nested(Action)
    leave = fields.Nested(Action)
    hurry = fields.Nested(Action)
    abandon = fields.Nested(Action)
    restart = fields.Nested(Action)


class LegalMoves(ResponseSchema):
    """What a seat may do now, and why it may not do the rest."""

    version = fields.Integer(metadata=VERSION)
    hand = fields.List(
        fields.Nested(HeldCard), metadata=doc("Sorted. Empty while the match is paused or waiting.")
    )
    legal_cards = fields.List(CardCode(), metadata=doc("The playable cards."))
    actions = fields.Nested(Actions)

    example = {
        name: samples.SEAT_VIEW[name] for name in ("version", "hand", "legal_cards", "actions")
    }


class SeatView(Table, LegalMoves):
    """The table, with one seat's cards and legal moves."""

    seat = Choice(enums.SEAT)

    example = samples.SEAT_VIEW


def seat_view_json(access: MatchAccess) -> Json:
    match, seat, is_host = access.stored.match, access.seat, access.role.is_host
    seen = view.seat_view(
        match.table, seat, match.held(seat), is_host, access.events, access.has_more_events
    )
    return with_stored_fields(access, seen)
