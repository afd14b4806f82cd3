"""Describe a series' members, and their places in its season."""

from collections.abc import Iterable

from marshmallow import fields

from whist_api.api.schemas.base import EXAMPLE_PLAYER_ID, RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import Text
from whist_api.features.accounts.models import handle_of, is_bot
from whist_api.features.accounts.schemas import BOT, HANDLE, Handle
from whist_api.features.matches.schemas import samples
from whist_api.features.series import models
from whist_api.features.series.schemas.fields import Season
from whist_api.features.tournaments.schemas.entries import INVITE_EXAMPLE
from whist_api.features.tournaments.schemas.paging import NEXT_CURSOR, PlaceQuery
from whist_api.features.tournaments.schemas.spreadsheets import to_csv
from whist_api.rules import view
from whist_api.rules.types import Json


class MemberRequest(RequestSchema):
    """A player gives `invite`, unless it is the host."""

    invite = Text(200)
    player_id = Text(64, metadata=doc("The player whom the host's API key adds."))
    handle = Handle(metadata=doc("A removed member, whom the host lets back in."))

    examples = {"invited": {"invite": INVITE_EXAMPLE}}


def member_json(player_id: str, name: str | None) -> Json:
    return {"handle": handle_of(player_id), "name": name, "bot": is_bot(player_id)}


class Member(ResponseSchema):
    """A player in a series."""

    handle = fields.String(metadata=HANDLE)
    name = fields.String(allow_none=True)
    bot = fields.Boolean(metadata=BOT)

    example = member_json(EXAMPLE_PLAYER_ID, "Ada")


class ListedMember(Member):
    """A member, as the host sees them."""

    joined_at = fields.DateTime()
    removed = fields.Boolean(metadata=doc("They stay out unless the host lets them back in."))


def listed_member_json(member: models.Member) -> Json:
    state = {"joined_at": view.timestamp(member.joined_at), "removed": member.removed}
    return member_json(member.player_id, member.name) | state


class MemberPage(ResponseSchema):
    """A page of members, the earliest first."""

    items = fields.List(fields.Nested(ListedMember))
    next_cursor = fields.String(allow_none=True, metadata=NEXT_CURSOR)

    example = {
        "items": [listed_member_json(models.Member(EXAMPLE_PLAYER_ID, "Ada", samples.NOW, False))],
        "next_cursor": None,
    }


class SeasonQuery(PlaceQuery):
    season = Season("An earlier month of the daily deal, such as `2027-01`.")


class SeasonStanding(Member):
    """One player's place in a season."""

    rank = fields.Integer(metadata=doc("Equals share one."))
    played = fields.Integer(metadata=doc("How many events they have played."))
    points = fields.Float(metadata=doc("The sum of their `best_of`, each out of 100."))


def place_json(place: models.SeasonPlace) -> Json:
    figures = {"played": place.played, "points": round(place.points, 2)}
    return {"rank": place.rank, **member_json(place.player_id, place.name), **figures}


def season_csv(places: Iterable[models.SeasonPlace]) -> str:
    return to_csv(["rank", "handle", "name", "played", "points", "bot"], map(place_json, places))


_PLACE = models.SeasonPlace(1, EXAMPLE_PLAYER_ID, "Ada", 3, 237.5)
SEASON_CSV_EXAMPLE = season_csv([_PLACE])


class SeasonStandings(ResponseSchema):
    """A page of a season's table, the best first."""

    items = fields.List(fields.Nested(SeasonStanding))
    next_cursor = fields.String(allow_none=True, metadata=NEXT_CURSOR)
    you = fields.Nested(
        SeasonStanding, allow_none=True, metadata=doc("The caller's own, on any page.")
    )

    example = {"items": [place_json(_PLACE)], "next_cursor": None, "you": None}
