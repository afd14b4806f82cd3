"""Describe creating, editing and reading a tournament."""

from collections.abc import Iterable
from typing import Any

from marshmallow import fields, post_load

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import (
    MAX_VERSION,
    Boolean,
    Choice,
    CursorField,
    Integer,
    Metadata,
    Name,
    QueryBoolean,
    QueryInteger,
    QuerySeconds,
    ShortList,
    Text,
    Time,
)
from whist_api.api.schemas.settings import setting_fields
from whist_api.core.tokens import TokenKind
from whist_api.features.accounts.schemas import MAX_EXTERNAL_ID_LENGTH, MAX_NAME_LENGTH
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.setup import BoardRequest, make_deals
from whist_api.features.matches.schemas.table import MAX_WAIT_SECONDS
from whist_api.features.tournaments import models
from whist_api.features.tournaments.models import Format, Movement
from whist_api.features.tournaments.schemas.entries import INVITE_EXAMPLE, OwnEntry, own_entry_json
from whist_api.features.tournaments.schemas.paging import NEXT_CURSOR
from whist_api.features.tournaments.service.access import TournamentAccess
from whist_api.features.tournaments.service.creating import MAX_BOARDS, MAX_DAYS, NewTournament
from whist_api.rules import view
from whist_api.rules.settings import SHARED, Settings
from whist_api.rules.types import Json, Millis

MAX_TITLE_LENGTH = 2 * MAX_NAME_LENGTH
FORMAT = enums.enumeration(
    "TournamentFormatRequest",
    Format,
    "How a tournament is played.",
    drive="a room plays at once, and everyone changes partner after each hand.",
    duplicate="everyone plays the same boards with the same computers, in their own time.",
    pairs="a duplicate in which two people sit north and south.",
)
FORMAT_SHOWN = doc("`drive`, `duplicate` or `pairs`. More may be added.")
LATE_ENTRY = doc("A drive takes entries until its last round, for the rounds that are to come.")
_MOVEMENT = enums.enumeration(
    "MovementRequest",
    Movement,
    "How a drive's players change places. It is `progressive` unless set.",
    progressive="the winners move on, and the losers stay.",
    balanced="everyone partners everyone in turn, and meets opponents and computers evenly.",
)
_SETTINGS = ("trump", "difficulty", "turn_seconds")
_HOST_ONLY = "Only the host sees it."


class TournamentSettingsRequest(RequestSchema):
    """Unless they are set, trump rotates, computers are Normal, and a duplicate has no clock."""

    class Meta:
        include = {name: setting_fields()[name] for name in _SETTINGS}


class TournamentRequest(RequestSchema):
    """Give `boards`, or for a duplicate, `deals` in its place."""

    name = Name(MAX_TITLE_LENGTH)
    format = Choice(FORMAT, required=True)
    boards = Integer(1, MAX_BOARDS, metadata=doc("How many hands each entrant plays."))
    deals = ShortList(
        fields.Nested(BoardRequest),
        MAX_BOARDS,
        metadata=doc("The boards, which make a duplicate `prearranged`."),
    )
    starts_at = Time(
        allow_none=True, metadata=doc(f"It starts by itself then, within {MAX_DAYS} days.")
    )
    closes_at = Time(metadata=doc(f"Within {MAX_DAYS} days; a week after the start unless set."))
    settings = fields.Nested(TournamentSettingsRequest)
    movement = Choice(_MOVEMENT)
    late_entry = Boolean(metadata=LATE_ENTRY)
    external_id = Text(
        MAX_EXTERNAL_ID_LENGTH, allow_none=True, metadata=doc(f"Your own id. {_HOST_ONLY}")
    )
    metadata = Metadata(_HOST_ONLY)

    examples = {
        "duplicate": {"name": "Winter boards", "format": "duplicate", "boards": 8},
        "drive": {"name": "Friday", "format": "drive", "boards": 12, "movement": "balanced"},
        "pairs": {"name": "League", "format": "pairs", "boards": 8},
    }

    @post_load
    def make_new_tournament(self, data: Json, **_: Any) -> NewTournament:
        deals = make_deals(data.pop("deals", ()), "deals")
        return NewTournament(**data, deals=deals)


class TournamentEdit(RequestSchema):
    """What is left out stays as it is."""

    name = Name(MAX_TITLE_LENGTH)
    starts_at = Time(
        allow_none=True,
        metadata=doc("Null leaves a drive for its host to start, and starts a duplicate."),
    )
    closes_at = Time()

    examples = {"renamed": {"name": "Spring boards"}}


class TournamentSettings(ResponseSchema):
    """The settings of every hand."""

    class Meta(ResponseSchema.Meta):
        include = {name: setting_fields()[name] for name in _SETTINGS}


def settings_json(settings: Settings) -> Json:
    return {name: getattr(settings, name) for name in _SETTINGS}


def _timestamp(time: Millis | None) -> str | None:
    return view.timestamp(time) if time else None


def tournament_json(access: TournamentAccess) -> Json:
    tournament, is_host, entry, side = access.tournament, access.is_host, access.entry, access.side
    numbers = () if tournament.is_drive else range(1, tournament.boards + 1)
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
        "settings": settings_json(tournament.settings),
        "movement": tournament.movement if tournament.is_drive else None,
        "late_entry": tournament.late_entry,
        "labels": [*map(tournament.label_of, numbers)],
        "counted_boards": tournament.counted_boards,
        "series_id": tournament.series_id,
        "revision": tournament.revision,
        "your_entry": own_entry_json(entry, side) if entry and side else None,
        "external_id": tournament.external_id if is_host else None,
        "metadata": tournament.metadata if is_host else None,
        "created_at": view.timestamp(tournament.created_at),
        "starts_at": _timestamp(tournament.starts_at),
        "closes_at": view.timestamp(tournament.closes_at),
        "closed_at": _timestamp(tournament.closed_at),
    }


EXAMPLE_TOURNAMENT = models.Tournament(
    id=samples.TOURNAMENT_ID,
    name="Winter boards",
    format=Format.DUPLICATE,
    boards=2,
    settings=SHARED,
    prearranged=False,
    invite_digest="",
    host_player_id=None,
    key_id=None,
    created_at=samples.NOW,
    closes_at=samples.NOW + 86_400_000,
)
_EXAMPLE = tournament_json(TournamentAccess("", EXAMPLE_TOURNAMENT, is_host=True))


class Tournament(ResponseSchema):
    """A drive or a duplicate."""

    id = fields.String()
    name = fields.String(allow_none=True)
    format = fields.String(metadata=FORMAT_SHOWN)
    status = fields.String(
        metadata=doc("`open` until it starts, `running`, or `closed`. More may be added.")
    )
    is_host = fields.Boolean(metadata=doc("The caller hosts it."))
    boards = fields.Integer(metadata=doc("How many hands each entrant plays."))
    round = fields.Integer(
        allow_none=True, metadata=doc("A drive's round, or 0 before it starts. Null otherwise.")
    )
    entrants = fields.Integer(metadata=doc("How many players have entered and not withdrawn."))
    prearranged = fields.Boolean(metadata=doc("The host gave the deals, and so may know them."))
    settings = fields.Nested(TournamentSettings)
    movement = fields.String(
        allow_none=True, metadata=doc("A drive's: `progressive` or `balanced`. More may be added.")
    )
    late_entry = fields.Boolean(metadata=LATE_ENTRY)
    labels = fields.List(
        fields.String(), metadata=doc("What each board is called, in order. A drive has none.")
    )
    counted_boards = fields.Integer(
        allow_none=True,
        metadata=doc(
            "How many boards count, or in a drive how many whole rounds. It is set at the close."
        ),
    )
    series_id = fields.String(allow_none=True)
    revision = fields.Integer(metadata=doc("It rises with any change to it or its standings."))
    your_entry = fields.Nested(OwnEntry, allow_none=True)
    external_id = fields.String(allow_none=True, metadata=doc(_HOST_ONLY))
    metadata = Metadata(_HOST_ONLY)
    created_at = fields.DateTime()
    starts_at = fields.DateTime(allow_none=True, metadata=doc("The time that was set, if any."))
    closes_at = fields.DateTime(metadata=doc("When it closes, unless it has already."))
    closed_at = fields.DateTime(allow_none=True)

    example = _EXAMPLE


class TournamentLinks(ResponseSchema):
    """A tournament's two secrets, which are not shown again."""

    invite = fields.String(metadata=doc("Any number of players can enter with it."))
    spectator_token = fields.String(
        metadata=doc("Reads the standings and tables, as an entrant who has played nothing does.")
    )

    example = {"invite": INVITE_EXAMPLE, "spectator_token": f"{TokenKind.SPECTATOR}EXAMPLE"}


class CreatedTournament(Tournament, TournamentLinks):
    """A new tournament, with its invite and spectator token, which are not shown again."""

    example = {**_EXAMPLE, **TournamentLinks.example}


class RevisionQuery(RequestSchema):
    after = QueryInteger(0, MAX_VERSION, metadata=doc("The last `revision` seen."))
    wait = QuerySeconds(
        MAX_WAIT_SECONDS, metadata=doc("Wait up to this many seconds for a change.")
    )


class PageQuery(RequestSchema):
    cursor = CursorField()
    limit = QueryInteger(1, 100, metadata=doc("The most to give; 20 unless set."))


class TournamentListQuery(PageQuery):
    include_withdrawn = QueryBoolean(metadata=doc("Also list those that the caller has left."))
    external_id = Text(MAX_EXTERNAL_ID_LENGTH, metadata=doc("Only those hosted with this id."))


class TournamentPage(ResponseSchema):
    """A page of tournaments, the newest first."""

    items = fields.List(fields.Nested(Tournament))
    next_cursor = fields.String(allow_none=True, metadata=NEXT_CURSOR)

    example = {"items": [_EXAMPLE], "next_cursor": None}


def page_json(page: Iterable[TournamentAccess], next_cursor: str | None) -> Json:
    return {"items": [*map(tournament_json, page)], "next_cursor": next_cursor}
