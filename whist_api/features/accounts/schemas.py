"""Describe players, their records and devices, and their export."""

from collections.abc import Iterable
from typing import Any

from marshmallow import fields

from whist_api.api.openapi import Api
from whist_api.api.schemas.base import (
    EXAMPLE_PLAYER_ID,
    RequestSchema,
    ResponseSchema,
    doc,
    for_each,
    make_schema,
)
from whist_api.api.schemas.fields import Boolean, Metadata, Name, QueryId, QueryInteger, Text
from whist_api.api.schemas.settings import Settings, SettingsRequest
from whist_api.core.tokens import TokenKind
from whist_api.features.accounts import models
from whist_api.features.accounts.models import Device, PlayerDetails, Record, Records, handle_of
from whist_api.rules import view
from whist_api.rules.settings import SOLO, Difficulty
from whist_api.rules.types import Json

MAX_NAME_LENGTH = 64
MAX_EXTERNAL_ID_LENGTH = 255
_EXAMPLE_DEVICE = Device("example", 1_798_761_600_000)
EXAMPLE_HANDLE = handle_of(EXAMPLE_PLAYER_ID)
HANDLE = doc("The player's public id, which never changes and opens nothing.")
SEAT_HANDLE = doc("That of the seat's player, or null if it has none.")
BOT = doc("The player is a program, and is ranked and matched with other bots.")
SEAT_BOT = doc("The seat's player is a bot. The server's own computers are not.")
_PRIVATE = "Only the player and their API key see it."
_SUSPENDED = "The player can only read, export and delete themselves."
_LISTED = "False keeps the player off the leaderboard."
_NAME_LOCKED = "The player cannot change their name, or sit under another."


class Handle(Text):
    """Takes any short text. What is no handle is then not found, as an unknown one is."""

    def __init__(self, **options: Any) -> None:
        super().__init__(64, **options)


class PlayerRequest(RequestSchema):
    """A new player."""

    name = Name(MAX_NAME_LENGTH)
    metadata = Metadata(_PRIVATE)
    external_id = Text(
        MAX_EXTERNAL_ID_LENGTH,
        allow_none=True,
        metadata=doc("For an API key: your own id for the player, unique within the key."),
    )
    bot = Boolean(metadata=doc("Make a bot. It can never become a person, nor a person a bot."))

    examples = {"named": {"name": "Ada"}, "bot": {"name": "Deep Trump", "bot": True}}


class PlayerEdit(RequestSchema):
    """What is left out stays as it is."""

    name = Name(MAX_NAME_LENGTH)
    metadata = Metadata(f"{_PRIVATE} It replaces the old object.")
    settings = fields.Nested(SettingsRequest)
    friends_settings = fields.Nested(
        SettingsRequest, metadata=doc("The first edit starts from the `standard` preset.")
    )
    listed = Boolean(metadata=doc(_LISTED))
    suspended = Boolean(metadata=doc(f"For an API key. {_SUSPENDED}"))
    name_locked = Boolean(metadata=doc(f"For an API key. {_NAME_LOCKED}"))

    examples = {"harder": {"settings": {"difficulty": "hard"}}, "named": {"name": "Ada"}}


class NewPlayer(ResponseSchema):
    """A new player and its token, which is not shown again."""

    id = fields.String()
    handle = fields.String(metadata=HANDLE)
    token = fields.String()

    example = {
        "id": EXAMPLE_PLAYER_ID,
        "handle": EXAMPLE_HANDLE,
        "token": f"{TokenKind.PLAYER}EXAMPLE",
    }


class TokenRequest(RequestSchema):
    """Another token for a player."""

    revoke_others = Boolean(metadata=doc("Kill all of the player's earlier tokens."))

    examples = {"second_device": {}, "lost_device": {"revoke_others": True}}


class NewToken(ResponseSchema):
    """A player's new token, which is not shown again."""

    id = fields.String()
    token = fields.String()

    example = {"id": _EXAMPLE_DEVICE.id, "token": f"{TokenKind.PLAYER}EXAMPLE"}


def devices_json(devices: Iterable[Device], current_id: str) -> list[Json]:
    return [
        {
            "id": device.id,
            "created_at": view.timestamp(device.created_at) if device.created_at else None,
            "current": device.id == current_id,
        }
        for device in devices
    ]


class PlayerToken(ResponseSchema):
    """One of a player's tokens, which stands for a device. The token itself is not stored."""

    id = fields.String()
    created_at = fields.DateTime(
        allow_none=True, metadata=doc("Null for one that was made before this was stored.")
    )
    current = fields.Boolean(metadata=doc("This request was made with it."))


class PlayerTokenList(ResponseSchema):
    """A player's tokens, the oldest first."""

    items = fields.List(fields.Nested(PlayerToken))
    next_cursor = fields.String(allow_none=True, metadata=doc("Null, since one page holds all."))

    example = {"items": devices_json([_EXAMPLE_DEVICE], _EXAMPLE_DEVICE.id), "next_cursor": None}


class MatchCounts(ResponseSchema):
    """Finished matches, by how they ended."""

    played = fields.Integer()
    won = fields.Integer()
    lost = fields.Integer()
    drawn = fields.Integer()


CountsByDifficulty = make_schema(
    ResponseSchema,
    "CountsByDifficulty",
    "Finished matches at each level.",
    **for_each(Difficulty, fields.Nested(MatchCounts)),
)


class PlayerRecord(MatchCounts):
    """A player's finished matches. Prearranged ones do not count."""

    by_difficulty = fields.Nested(CountsByDifficulty)
    against_people = fields.Nested(MatchCounts, metadata=doc("An opponent was ever a person."))


def player_json(details: PlayerDetails) -> Json:
    player, records, metadata, parts = details
    return {
        "id": player.id,
        "handle": player.handle,
        "name": player.name,
        "bot": player.bot,
        "name_locked": player.name_locked,
        "suspended": player.suspended,
        "listed": player.listed,
        "metadata": metadata,
        "settings": view.settings(player.settings),
        "friends_settings": player.friends_settings and view.settings(player.friends_settings),
        "record": record_json(records),
        **parts,
    }


def record_json(records: Records) -> Json:
    in_all = Record(*map(sum, zip(*records.values(), strict=True)))
    return {
        **_counts_json(in_all),
        "by_difficulty": {level: _counts_json(records[level]) for level in Difficulty},
        "against_people": _counts_json(records[None]),
    }


def keys_player_json(details: PlayerDetails) -> Json:
    return {**player_json(details), "external_id": details.player.external_id}


def _counts_json(record: Record) -> Json:
    return {"played": sum(record), **record._asdict()}


class Player(ResponseSchema):
    """A player's name, settings and record."""

    id = fields.String()
    handle = fields.String(metadata=HANDLE)
    name = fields.String(allow_none=True)
    bot = fields.Boolean(metadata=BOT)
    name_locked = fields.Boolean(metadata=doc(_NAME_LOCKED))
    suspended = fields.Boolean(metadata=doc(_SUSPENDED))
    listed = fields.Boolean(metadata=doc(_LISTED))
    metadata = Metadata(_PRIVATE)
    settings = fields.Nested(
        Settings, metadata=doc("The last used for a match, or as edited since.")
    )
    friends_settings = fields.Nested(
        Settings,
        allow_none=True,
        metadata=doc("A second set, for tables of friends. Only an edit sets it."),
    )
    record = fields.Nested(PlayerRecord)
    external_id = fields.String(
        allow_none=True, metadata=doc("For the player's API key, and in their export.")
    )

    optional = ("external_id",)
    example = player_json(
        PlayerDetails(
            models.Player(EXAMPLE_PLAYER_ID, None, "Ada", SOLO),
            dict.fromkeys([*Difficulty, None], Record())
            | {Difficulty.NORMAL: Record(won=2, lost=1)},
        )
    )


class PlayersQuery(RequestSchema):
    external_id = Text(
        MAX_EXTERNAL_ID_LENGTH, metadata=doc("Only the player created with this id.")
    )
    cursor = QueryId("cursor", metadata=doc("A page's `next_cursor`."))
    limit = QueryInteger(1, 100, metadata=doc("The most to give; 20 unless set."))


class PlayerPage(ResponseSchema):
    """A page of an API key's players."""

    items = fields.List(fields.Nested(Player))
    next_cursor = fields.String(
        allow_none=True, metadata=doc("The `cursor` of the next page, or null on the last.")
    )

    example = {"items": [Player.example], "next_cursor": None}


class PlayerExport(ResponseSchema):
    """All that is stored about a player. More fields may be added."""

    exported_at = fields.DateTime()
    player = fields.Nested(Player)
    tokens = fields.List(fields.Nested(PlayerToken))

    example = {
        "exported_at": "2027-01-01T00:00:00.000Z",
        "player": Player.example,
        "tokens": PlayerTokenList.example["items"],
    }


def describe_export_parts(api: Api) -> None:
    properties = api.spec.components.schemas["PlayerExport"]["properties"]
    for name in api.registry.export_parts:
        properties[name] = {"description": "The manual describes it, under Players."}
