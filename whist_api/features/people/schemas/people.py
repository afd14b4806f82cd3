"""Describe profiles, recent players and blocks, and the pages of every list here."""

from collections.abc import Iterable
from typing import Any

from marshmallow import fields

from whist_api.api.schemas.base import (
    EXAMPLE_PLAYER_ID,
    RequestSchema,
    ResponseSchema,
    doc,
    make_schema,
)
from whist_api.api.schemas.fields import CursorField, QueryInteger
from whist_api.features.accounts import schemas as accounts
from whist_api.features.accounts.models import Player
from whist_api.features.accounts.schemas import BOT, HANDLE
from whist_api.features.matches.schemas import samples
from whist_api.features.people import models
from whist_api.features.people.models import Cursor
from whist_api.rules import view
from whist_api.rules.settings import SOLO
from whist_api.rules.types import Json

ADA = Player(EXAMPLE_PLAYER_ID, None, "Ada", SOLO, "member-17")
GRACE = Player("3c4d5e6f7a8b9c0d1e2f3a4b", None, "Grace", SOLO, "member-42")
EXAMPLE_ID = "7e1f0c9a2b3d4c5e6f708192"


class PageQuery(RequestSchema):
    cursor = CursorField()
    limit = QueryInteger(1, 100, metadata=doc("The most to give; 20 unless set."))


class PeopleQuery(PageQuery):
    cursor = CursorField(id_pattern="[0-9A-Z]{10}")


def page_json(items: Iterable[Json], next_cursor: Cursor | None) -> Json:
    return {"items": [*items], "next_cursor": next_cursor and "{}-{}".format(*next_cursor)}


def page_of(item: type[ResponseSchema], description: str, example: Json) -> Any:
    return make_schema(
        ResponseSchema,
        f"{item.__name__}Page",
        description,
        items=fields.List(fields.Nested(item)),
        next_cursor=fields.String(
            allow_none=True, metadata=doc("The `cursor` of the next page, or null on the last.")
        ),
        example=page_json([example], None),
    )


class Person(ResponseSchema):
    """A player, as the others of their platform know them."""

    handle = fields.String(metadata=HANDLE)
    name = fields.String(allow_none=True)
    bot = fields.Boolean(metadata=BOT)


def person_json(player: Player) -> Json:
    return {"handle": player.handle, "name": player.name, "bot": player.bot}


class Profile(Person):
    """What is public about a player."""

    record = fields.Nested(accounts.PlayerRecord)
    blocked = fields.Boolean(metadata=doc("For a player only: you have blocked this one."))
    player_id = fields.String(metadata=doc("For the API key only."))

    optional = ("blocked", "player_id")
    example = {**person_json(ADA), "record": accounts.Player.example["record"], "blocked": False}


def profile_json(profile: models.Profile, for_key: bool) -> Json:
    player, records, _, parts = profile.details
    public = {**person_json(player), "record": accounts.record_json(records), **parts}
    return public | ({"player_id": player.id} if for_key else {"blocked": profile.blocked})


class RecentPlayer(Person):
    """Someone you have played with."""

    match_id = fields.String(metadata=doc("Your latest match together."))
    played_at = fields.DateTime(metadata=doc("That match's last change, up to its end."))
    blocked = fields.Boolean(metadata=doc("You have blocked this player."))


def recent_json(met: models.RecentPlayer) -> Json:
    return {
        **person_json(met.player),
        "match_id": met.match_id,
        "played_at": view.timestamp(met.played_at),
        "blocked": met.blocked,
    }


RecentPlayerPage = page_of(
    RecentPlayer,
    "A page of the people you have played with, the latest first.",
    recent_json(models.RecentPlayer(GRACE, samples.NOW, samples.MATCH_ID, blocked=False)),
)


class Block(Person):
    """A player whom you have blocked."""

    created_at = fields.DateTime()


def block_json(block: models.Block) -> Json:
    return {**person_json(block.player), "created_at": view.timestamp(block.created_at)}


BlockPage = page_of(
    Block, "A page of your blocks, the latest first.", block_json(models.Block(GRACE, samples.NOW))
)
