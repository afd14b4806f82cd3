"""Describe creating and entering a tournament, and asking for the next hand."""

from typing import Any

from marshmallow import fields, post_load

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import EXAMPLE_PLAYER_ID, RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import (
    Choice,
    CursorField,
    Integer,
    Name,
    QueryInteger,
    QuerySeconds,
    ShortList,
    Text,
    Time,
)
from whist_api.api.schemas.settings import setting_fields
from whist_api.core.tokens import TokenKind
from whist_api.features.accounts.schemas import EXAMPLE_HANDLE, HANDLE, MAX_NAME_LENGTH
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.setup import BoardRequest, make_deals
from whist_api.features.matches.schemas.table import MAX_WAIT_SECONDS
from whist_api.features.tournaments import models
from whist_api.features.tournaments.models import Format
from whist_api.features.tournaments.service.lifecycle import MAX_BOARDS, MAX_DAYS, NewTournament
from whist_api.rules import view
from whist_api.rules.settings import SHARED
from whist_api.rules.types import Json

EXAMPLE_ENTRY_ID = "2b4d6f8a0c1e3579bdf02468"
_SETTINGS = ("trump", "difficulty", "turn_seconds")
_INVITE_EXAMPLE = f"{TokenKind.INVITE}EXAMPLE"
_WITH_PLAY = doc("Null unless the status is `play`.")
_FORMAT = enums.enumeration(
    "TournamentFormatRequest",
    Format,
    "How a tournament is played.",
    drive="a room plays at once, and everyone changes partner after each hand.",
    duplicate="everyone plays the same boards with the same computers, in their own time.",
)


class TournamentSettingsRequest(RequestSchema):
    """Unless they are set, trump rotates, computers are Normal, and only a drive has a clock."""

    class Meta:
        include = {name: setting_fields()[name] for name in _SETTINGS}


class TournamentRequest(RequestSchema):
    """Give `boards`, or for a duplicate, `deals` in its place."""

    name = Name(2 * MAX_NAME_LENGTH)
    format = Choice(_FORMAT, required=True)
    boards = Integer(1, MAX_BOARDS, metadata=doc("How many hands each entrant plays."))
    deals = ShortList(
        fields.Nested(BoardRequest),
        MAX_BOARDS,
        metadata=doc("The boards, which make a duplicate `prearranged`."),
    )
    closes_at = Time(metadata=doc(f"Within {MAX_DAYS} days; in a week unless set."))
    settings = fields.Nested(TournamentSettingsRequest)

    examples = {
        "duplicate": {"name": "Winter boards", "format": "duplicate", "boards": 8},
        "drive": {"name": "Friday", "format": "drive", "boards": 12},
    }

    @post_load
    def make_new_tournament(self, data: Json, **_: Any) -> NewTournament:
        deals = make_deals(data.pop("deals", ()), "deals")
        return NewTournament(**data, deals=deals)


class TournamentSettings(ResponseSchema):
    """The settings of every hand."""

    class Meta(ResponseSchema.Meta):
        include = {name: setting_fields()[name] for name in _SETTINGS}


def tournament_json(tournament: models.Tournament, is_host: bool) -> Json:
    closed_at = tournament.closed_at
    return {
        "id": tournament.id,
        "name": tournament.name,
        "format": tournament.format,
        "status": tournament.status,
        "is_host": is_host,
        "boards": tournament.boards,
        "round": tournament.round if tournament.is_drive else None,
        "entrants": tournament.entrants,
        "prearranged": tournament.prearranged,
        "settings": {name: getattr(tournament.settings, name) for name in _SETTINGS},
        "created_at": view.timestamp(tournament.created_at),
        "closes_at": view.timestamp(tournament.closes_at),
        "closed_at": view.timestamp(closed_at) if closed_at else None,
    }


_EXAMPLE = tournament_json(
    models.Tournament(
        id=samples.TOURNAMENT_ID,
        name="Winter boards",
        format=Format.DUPLICATE,
        boards=8,
        settings=SHARED,
        prearranged=False,
        invite_digest="",
        host_player_id=None,
        key_id=None,
        created_at=samples.NOW,
        closes_at=samples.NOW + 86_400_000,
    ),
    is_host=True,
)


class Tournament(ResponseSchema):
    """A drive or a duplicate."""

    id = fields.String()
    name = fields.String(allow_none=True)
    format = fields.String(metadata=doc("`drive` or `duplicate`. More may be added."))
    status = fields.String(
        metadata=doc("`open` until a drive starts, `running`, or `closed`. More may be added.")
    )
    is_host = fields.Boolean(metadata=doc("The caller hosts it."))
    boards = fields.Integer(metadata=doc("How many hands each entrant plays."))
    round = fields.Integer(
        allow_none=True, metadata=doc("A drive's round, or 0 before it starts. Null otherwise.")
    )
    entrants = fields.Integer(metadata=doc("How many have entered and not withdrawn."))
    prearranged = fields.Boolean(metadata=doc("The host gave the deals, and so may know them."))
    settings = fields.Nested(TournamentSettings)
    created_at = fields.DateTime()
    closes_at = fields.DateTime(metadata=doc("When it closes, unless it has already."))
    closed_at = fields.DateTime(allow_none=True)

    example = _EXAMPLE


class CreatedTournament(Tournament):
    """A new tournament and its invite, which is not shown again."""

    invite = fields.String(metadata=doc("Any number of players can enter with it."))

    example = {**_EXAMPLE, "invite": _INVITE_EXAMPLE}


class TournamentListQuery(RequestSchema):
    cursor = CursorField()
    limit = QueryInteger(1, 100, metadata=doc("The most to give; 20 unless set."))


class TournamentPage(ResponseSchema):
    """A page of tournaments, the newest first."""

    items = fields.List(fields.Nested(Tournament))
    next_cursor = fields.String(
        allow_none=True, metadata=doc("The `cursor` of the next page, or null on the last.")
    )

    example = {"items": [_EXAMPLE], "next_cursor": None}


class EntryRequest(RequestSchema):
    """A player gives `invite`, unless it is the host. The host's API key gives `player_id`."""

    invite = Text(200)
    player_id = Text(64)

    examples = {"invited": {"invite": _INVITE_EXAMPLE}}


class Entry(ResponseSchema):
    """A player's place in a tournament."""

    id = fields.String()
    player_id = fields.String()
    name = fields.String(allow_none=True)
    handle = fields.String(metadata=HANDLE)

    example = {
        "id": EXAMPLE_ENTRY_ID,
        "player_id": EXAMPLE_PLAYER_ID,
        "name": "Ada",
        "handle": EXAMPLE_HANDLE,
    }


class NextQuery(RequestSchema):
    wait = QuerySeconds(MAX_WAIT_SECONDS, metadata=doc("Wait up to this many seconds for a hand."))


class NextHand(ResponseSchema):
    """What an entrant is to do now."""

    status = fields.String(metadata=doc("`play`, `wait` or `done`. More may be added."))
    board = fields.Integer(allow_none=True, metadata=_WITH_PLAY)
    match_id = fields.String(allow_none=True, metadata=_WITH_PLAY)
    seat = Choice(enums.SEAT, allow_none=True, metadata=_WITH_PLAY)

    example = {"status": "play", "board": 1, "match_id": samples.MATCH_ID, "seat": "south"}
