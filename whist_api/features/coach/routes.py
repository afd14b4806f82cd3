"""Serve hints and reviews. The API reference shows them with the seat's and the hand's routes."""

from flask import Response

from whist_api.api.blueprint import Blueprint, link
from whist_api.api.limits import check_rate
from whist_api.api.request import current_context
from whist_api.api.responses import json_response
from whist_api.features.coach import schemas, service
from whist_api.features.matches.guards import match_token_required, seat_token_required
from whist_api.features.matches.routes import HAND_PATH, SAME_MATCH, SAME_SEAT, SEAT_PATH
from whist_api.features.matches.routes.seats import HALTED, NOT_ON_TURN
from whist_api.features.matches.service.access import MatchAccess, get_scored_hand
from whist_api.features.matches.service.computers import wait_for_hard
from whist_api.rules.seats import Seat

blp = Blueprint("coach", __name__)


@blp.get(f"{SEAT_PATH}/hint", tags=["seats"])
@seat_token_required
@blp.arguments(schemas.HintQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.Hint)
@blp.errors(*HALTED, "hints_disabled", *NOT_ON_TURN)
def get_hint(access: MatchAccess, analysis: bool = False) -> Response:
    """Ask for a hint

    The card that the Normal computer would play, and the rule that chose it. An analysis adds what
    each legal card is worth, and shares the rate limit of reviews.
    """
    card, reason = service.get_hint(access)
    hint = {"card": card.code, **schemas.reason_json(reason)}
    if analysis:
        _count_review(access)
        wait_for_hard(current_context(), access.stored.table)
        hint |= schemas.analysis_json(service.analyse_turn(access))
    return json_response(hint)


@blp.get(f"{HAND_PATH}/review", tags=["history"])
@match_token_required
@blp.arguments(schemas.ReviewQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.Review)
def review_hand(access: MatchAccess, number: int, seat: Seat) -> Response:
    """Review a seat's play in a scored hand

    Each card is judged in tricks, and only on what the seat could know then. It costs far more
    than a play, so it has a rate limit of its own.
    """
    scored = get_scored_hand(current_context(), access, number)
    _count_review(access)
    wait_for_hard(current_context(), access.stored.table)
    plays = service.review_hand(access, scored, seat)
    return json_response(schemas.review_json(number, seat, plays))


def _count_review(access: MatchAccess) -> None:
    context, caller = current_context(), (access.token, access.stored.table.id, "review")
    check_rate(context, caller, context.config.reviews_per_minute)


blp.links = {
    "get_hint": link("play_card", SAME_SEAT),
    "review_hand": link("list_hands", SAME_MATCH),
}
