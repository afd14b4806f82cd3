"""Serve par, statistics and the leaderboard."""

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, from_body, link
from whist_api.api.request import current_context
from whist_api.api.responses import json_response
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.features.accounts.guards import player_or_key_required, player_required
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.matches.guards import match_token_required, seat_token_required
from whist_api.features.matches.routes import HAND_PATH, SAME_MATCH, SEAT_PATH
from whist_api.features.matches.service.access import MatchAccess, get_scored_hand
from whist_api.features.ratings import schemas
from whist_api.features.ratings.service import reading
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


@blp.get(f"{SEAT_PATH}/rated-hands")
@seat_token_required
@blp.response(200, schemas.RatedHandList)
def list_rated_hands(access: MatchAccess) -> Response:
    """List what each hand did to your rating

    A hand is listed within seconds of its end.
    """
    hands = reading.list_rated_hands(current_context(), access)
    return json_response({"items": [*map(schemas.rated_hand_json, hands)], "next_cursor": None})


@blp.get("/v1/players/me/stats")
@player_required
@blp.response(200, schemas.Stats)
def get_stats(player: Player) -> Response:
    """Read your statistics

    `tricks` against `par` shows your skill. `par` and `trumps_dealt`, against what chance gives,
    show your luck.
    """
    return json_response(schemas.stats_json(reading.get_stats(current_context(), player.id)))


@blp.get("/v1/leaderboard")
@player_or_key_required
@blp.arguments(schemas.LeaderboardQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.Leaderboard)
def get_leaderboard(
    caller: Caller, bots: bool = False, cursor: int = 0, limit: int = 20
) -> Response:
    """Read your platform's leaderboard

    It lists the first 1,000 of the players who have played a rated hand in the last 60 days, and
    are not provisional, suspended or unlisted. People and bots each have their own.
    """
    context = current_context()
    page, next_cursor = reading.list_places(context, caller.key_id, bots, cursor, limit)
    own = reading.find_own_place(context, caller.player, bots) if caller.player else None
    return json_response(schemas.leaderboard_json(page, next_cursor, own))


blp.links = {
    "get_par": link("list_hands", SAME_MATCH),
    "get_stats": link("get_leaderboard", SAME_TOKEN),
    "get_leaderboard": link("get_profile", {"handle": from_body("items/0/handle"), **SAME_TOKEN}),
}
