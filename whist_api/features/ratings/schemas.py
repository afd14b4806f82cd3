"""Describe par, ratings, statistics and the leaderboard."""

from collections.abc import Collection, Iterator
from typing import Any

from marshmallow import fields

from whist_api.api.openapi import Api
from whist_api.api.openapi.converter import reference
from whist_api.api.schemas.base import EXAMPLE_PLAYER_ID, RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import QueryBoolean, QueryInteger, invalid
from whist_api.core.context import Context
from whist_api.features.accounts.models import handle_of, is_bot
from whist_api.features.accounts.schemas import BOT, HANDLE
from whist_api.features.matches.schemas.samples import NOW
from whist_api.features.ratings import models
from whist_api.features.ratings.models import HANDS_TO_BE_RANKED, Place, Totals
from whist_api.features.ratings.queries.ratings import list_hands_over
from whist_api.features.ratings.service import reading
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.types import Json
from whist_api.rules.view import timestamp

_RATING = models.Rating(1462, 54, hands=42, played_at=NOW)
_TOTALS = Totals(tricks=265, par=269.25, trumps_dealt=131, trumps_expected=136.12)
_PLACE = Place(1, EXAMPLE_PLAYER_ID, "Ada", _RATING)


class Par(ResponseSchema):
    """The tricks that ordinary play takes with each team's cards. They add up to 13."""

    north_south = fields.Float()
    east_west = fields.Float()

    example = {"north_south": 5.25, "east_west": 7.75}


class Rating(ResponseSchema):
    """A player's skill. Normal is 1500, and 400 points are one trick a hand."""

    value = fields.Integer()
    deviation = fields.Integer(
        metadata=doc("The uncertainty of `value`. It grows while the player is away.")
    )
    hands = fields.Integer(metadata=doc("How many rated hands it rests on."))
    provisional = fields.Boolean(metadata=doc(f"There are under {HANDS_TO_BE_RANKED} of them."))


def rating_json(rating: models.Rating) -> Json:
    return {
        "value": round(rating.value),
        "deviation": round(rating.deviation),
        "hands": rating.hands,
        "provisional": rating.hands < HANDS_TO_BE_RANKED,
    }


def ratings_json(context: Context, ids: Collection[str]) -> dict[str, Json]:
    return {one: rating_json(rating) for one, rating in reading.find_ratings(context, ids).items()}


def add_rating_to_profiles(api: Api) -> None:
    for name in ("Player", "Profile"):
        api.spec.components.schemas[name]["properties"]["rating"] = {
            "description": "Null until the player's first rated hand.",
            "anyOf": [reference("Rating"), {"type": "null"}],
        }


class RatedHand(ResponseSchema):
    """What one hand did to a player's rating."""

    number = fields.Integer()
    forfeited = fields.Boolean(
        metadata=doc("The player left or was played for, so the rest was taken to be random.")
    )
    value_before = fields.Integer()
    value_after = fields.Integer()


def rated_hand_json(hand: models.RatedHand) -> Json:
    return {
        "number": hand.number,
        "forfeited": hand.forfeited,
        "value_before": round(hand.value_before),
        "value_after": round(hand.value_after),
    }


class RatedHandList(ResponseSchema):
    """The hands of a match that have been counted in a player's rating, the first one first."""

    items = fields.List(fields.Nested(RatedHand))
    next_cursor = fields.String(allow_none=True, metadata=doc("Null, since one page holds all."))

    example = {
        "items": [{"number": 1, "forfeited": False, "value_before": 1455, "value_after": 1462}],
        "next_cursor": None,
    }


class RatingOnDay(Rating):
    """A rating as it stood after a day's last hand."""

    day = fields.Date(metadata=doc("In UTC."))


def stats_json(stats: models.Stats) -> Json:
    return {
        "hands": stats.hands,
        **_totals_json(stats.totals),
        "par_expected": stats.hands * TRICKS_IN_HAND / 2,
        "history": [
            {"day": timestamp(rating.played_at).partition("T")[0], **rating_json(rating)}
            for rating in stats.history
        ],
    }


def _totals_json(totals: Totals) -> Json:
    return totals._asdict() | {"trumps_expected": round(totals.trumps_expected, 2)}


class Stats(ResponseSchema):
    """A player's skill and luck, as totals over their rated hands."""

    hands = fields.Integer(
        metadata=doc("A forfeited hand is added once its cards are out of play.")
    )
    tricks = fields.Float(
        metadata=doc("Those that their side took, or in a forfeited hand, is rated as taking.")
    )
    par = fields.Float(metadata=doc("What their side's cards were worth."))
    par_expected = fields.Float(metadata=doc("The par that chance gives."))
    trumps_dealt = fields.Integer(metadata=doc("The trumps in their own hands."))
    trumps_expected = fields.Float(metadata=doc("The trumps that chance gives."))
    history = fields.List(
        fields.Nested(RatingOnDay),
        metadata=doc(f"Their latest {reading.DAYS_OF_HISTORY} days of play, the oldest first."),
    )

    example = stats_json(models.Stats(_RATING.hands, _TOTALS, [_RATING]))


class _RankCursor(fields.String):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not (value.isascii() and value.isdecimal() and len(value) <= 3):
            raise invalid("wrong_type", variant="cursor")
        return int(value)


class LeaderboardQuery(RequestSchema):
    bots = QueryBoolean(metadata=doc("Ask for the board of bots, and not that of people."))
    cursor = _RankCursor(metadata=doc("A page's `next_cursor`.", pattern="^[0-9]{1,3}$"))
    limit = QueryInteger(1, 100, metadata=doc("The most to give; 20 unless set."))


class RankedPlayer(ResponseSchema):
    """A player's place on the leaderboard."""

    rank = fields.Integer()
    handle = fields.String(metadata=HANDLE)
    name = fields.String(allow_none=True)
    bot = fields.Boolean(metadata=BOT)
    rating = fields.Nested(Rating)


def leaderboard_json(page: list[Place], next_cursor: int | None, own: Place | None) -> Json:
    return {
        "items": [*map(_place_json, page)],
        "next_cursor": next_cursor and str(next_cursor),
        "you": own and _place_json(own),
    }


def _place_json(place: Place) -> Json:
    return {
        "rank": place.rank,
        "handle": handle_of(place.player_id),
        "name": place.name,
        "bot": is_bot(place.player_id),
        "rating": rating_json(place.rating),
    }


class Leaderboard(ResponseSchema):
    """A page of a platform's players, the highest rating first."""

    items = fields.List(fields.Nested(RankedPlayer))
    next_cursor = fields.String(
        allow_none=True, metadata=doc("The `cursor` of the next page, or null on the last.")
    )
    you = fields.Nested(
        RankedPlayer, allow_none=True, metadata=doc("Null unless the caller is on the board.")
    )

    example = leaderboard_json([_PLACE], None, _PLACE)


def _export_stats(context: Context, player_id: str) -> Json:
    return stats_json(reading.get_stats(context, player_id, days=None))


def _export_rated_hands(context: Context, player_id: str) -> Iterator[Json]:
    for hand in list_hands_over(context.database, player_id):
        where = {"match_id": hand.match_id, "played_at": timestamp(hand.played_at)}
        yield where | rated_hand_json(hand) | _totals_json(hand.totals)


EXPORT_PARTS = {"stats": _export_stats, "rated_hands": _export_rated_hands}
