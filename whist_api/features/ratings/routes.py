"""Serve par."""

from flask import Response

from whist_api.api.blueprint import Blueprint, link
from whist_api.api.request import current_context
from whist_api.api.responses import json_response
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.features.matches.guards import match_token_required
from whist_api.features.matches.routes import HAND_PATH, SAME_MATCH
from whist_api.features.matches.service.access import MatchAccess, get_scored_hand
from whist_api.features.ratings import schemas
from whist_api.features.ratings.service.par import par_of

blp = Blueprint(
    "ratings", __name__, description="Measures of skill, with the luck of the cards taken out."
)


@blp.get(f"{HAND_PATH}/par")
@match_token_required
@blp.response(200, schemas.Par)
def get_par(access: MatchAccess, number: int) -> Response:
    """Read a scored hand's par

    It depends only on the deal, the dealer and the trump. Like the hand's cards, it is not found
    until the hand is scored.
    """
    scored = get_scored_hand(current_context(), access, number)
    par = COSTLY_WORK.run(par_of, scored.deal, scored.hand.dealer)
    return json_response({team.value: tricks for team, tricks in par.items()})


blp.links = {"get_par": link("list_hands", SAME_MATCH)}
