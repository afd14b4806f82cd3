"""Serve hints, reviews and lessons. The API reference lists them under seats and history."""

from flask import Response

from whist_api import bots
from whist_api.api.blueprint import Blueprint, bearer, from_body, link
from whist_api.api.limits import check_rate
from whist_api.api.request import current_context, idempotent_request
from whist_api.api.responses import created, json_response
from whist_api.features.coach import schemas
from whist_api.features.coach.service import advice, lessons
from whist_api.features.matches.guards import match_token_required, seat_token_required
from whist_api.features.matches.routes import (
    HAND_PATH,
    NEW_MATCH_HEADERS,
    SAME_MATCH,
    SAME_SEAT,
    SEAT_PATH,
)
from whist_api.features.matches.routes.seats import HALTED, NOT_ON_TURN
from whist_api.features.matches.schemas.matches import Created, created_json
from whist_api.features.matches.service.access import MatchAccess, get_scored_hand
from whist_api.features.matches.service.computers import wait_for_hard
from whist_api.rules.seats import Seat

blp = Blueprint("coach", __name__)


@blp.get(f"{SEAT_PATH}/hint", tags=["seats"])
@seat_token_required
@blp.arguments(schemas.HintQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.Hint)
@blp.errors(*HALTED, "hints_disabled", *NOT_ON_TURN)
def get_hint(access: MatchAccess, advisor: str = "book", analysis: bool = False) -> Response:
    """Ask for a hint

    The card that the Normal computer would play, and the rule that chose it. The coach replaces a
    card that its review would fault, and says why. An analysis adds what each legal card is worth.
    Both share the rate limit of reviews.
    """
    card, reason = advice.get_hint(access)
    hint = {"card": card.code, **schemas.reason_json(reason)}
    if analysis or advisor == "coach":
        _count_review(access)
        wait_for_hard(current_context(), access.stored.table)
    if advisor == "coach":
        hinted = advice.search_turn(access, bots.review_hint)
        hint = schemas.coached_json(hinted) | (schemas.analysis_json(hinted) if analysis else {})
    elif analysis:
        hint |= schemas.analysis_json(advice.search_turn(access, bots.analyse))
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
    return json_response(schemas.review_json(advice.review_hand(access, scored, seat)))


@blp.post(f"{HAND_PATH}/lessons", tags=["history"])
@match_token_required.creating()
@blp.arguments(schemas.LessonRequest, as_kwargs=True)
@blp.response(201, Created, headers=NEW_MATCH_HEADERS)
def create_lesson(access: MatchAccess, number: int, seat: Seat, trick_number: int) -> Response:
    """Play a scored hand again

    Creates a match of one hand that starts at the seat's turn in that trick, with computers in the
    other seats. It counts in no record, and a restart gives the same position.
    """
    context, request = current_context(), idempotent_request()
    tokens, lesson = lessons.create_lesson(context, access, request, number, seat, trick_number)
    return created("/v1/matches", created_json(tokens, lesson))


def _count_review(access: MatchAccess) -> None:
    context, caller = current_context(), (access.token, access.stored.table.id, "review")
    check_rate(context, caller, context.config.reviews_per_minute)


blp.links = {
    "get_hint": link("play_card", SAME_SEAT),
    "review_hand": {
        **link("list_hands", SAME_MATCH),
        **link("create_lesson", {**SAME_MATCH, "number": "$request.path.number"}),
    },
    "create_lesson": link("get_table", {"match_id": from_body("id"), **bearer("host_token")}),
}
