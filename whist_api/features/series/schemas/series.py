"""Describe creating, editing and reading a series."""

from datetime import datetime
from typing import Any

from marshmallow import fields, post_load

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import Boolean, Choice, Integer, Name
from whist_api.features.accounts.models import Caller
from whist_api.features.matches.schemas import samples
from whist_api.features.series import models
from whist_api.features.series.models import Every, Slot
from whist_api.features.series.schemas.fields import LocalTime, TimeZone
from whist_api.features.series.service.access import SeriesAccess
from whist_api.features.series.service.hosting import NewSeries
from whist_api.features.series.service.reading import UPCOMING, SeriesView
from whist_api.features.tournaments.models import Format
from whist_api.features.tournaments.schemas.entries import INVITE_EXAMPLE
from whist_api.features.tournaments.schemas.paging import NEXT_CURSOR
from whist_api.features.tournaments.schemas.tournaments import (
    FORMAT,
    FORMAT_SHOWN,
    LATE_ENTRY,
    MAX_TITLE_LENGTH,
    TournamentSettings,
    TournamentSettingsRequest,
    settings_json,
)
from whist_api.features.tournaments.service.creating import DEFAULT_SETTINGS, MAX_BOARDS
from whist_api.rules import view
from whist_api.rules.types import Json

MAX_EVENTS = 1000
_EVERY = enums.enumeration("EveryRequest", Every, "How often a series holds an event.")
_EVENTS = doc("How many events there are, with any that are skipped. Null has no end.")
_BEST_OF = doc("Only this many of a player's best events count. Null counts all.")


class SeriesRequest(RequestSchema):
    """A tournament to repeat, and when. A drive has the balanced movement."""

    name = Name(MAX_TITLE_LENGTH)
    format = Choice(FORMAT, required=True)
    boards = Integer(1, MAX_BOARDS, required=True)
    settings = fields.Nested(TournamentSettingsRequest)
    late_entry = Boolean(metadata=LATE_ENTRY)
    every = Choice(_EVERY, required=True)
    starts_at = LocalTime("The first event's start.", required=True)
    time_zone = TimeZone(required=True)
    events = Integer(1, MAX_EVENTS, allow_none=True, metadata=_EVENTS)
    best_of = Integer(1, MAX_EVENTS, allow_none=True, metadata=_BEST_OF)

    examples = {
        "weekly": {
            "name": "Friday whist",
            "format": "drive",
            "boards": 12,
            "every": "week",
            "starts_at": "2027-10-01T19:30",
            "time_zone": "Europe/London",
        }
    }

    @post_load
    def make_new_series(self, data: Json, **_: Any) -> NewSeries:
        return NewSeries(**data)


class SeriesEdit(RequestSchema):
    """What is left out stays as it is."""

    name = Name(MAX_TITLE_LENGTH)
    every = Choice(_EVERY)
    starts_at = LocalTime("The start of the next event, which the later ones follow.")
    time_zone = TimeZone()
    events = Integer(1, MAX_EVENTS, allow_none=True, metadata=_EVENTS)
    best_of = Integer(1, MAX_EVENTS, allow_none=True, metadata=_BEST_OF)

    examples = {"best_six": {"best_of": 6}}


def series_json(shown: SeriesView) -> Json:
    series = shown.access.series
    return {
        "id": series.id,
        "name": series.name,
        "format": series.format,
        "boards": series.boards,
        "settings": settings_json(series.settings),
        "late_entry": series.late_entry,
        "every": series.slot.every,
        "time_zone": series.slot.time_zone,
        "events": series.events,
        "best_of": series.best_of,
        "event_number": None if series.is_daily else series.slot.number,
        "season": series.season or None,
        "is_host": shown.access.is_host,
        "is_member": shown.access.is_member,
        "current_tournament_id": series.current_tournament_id,
        "your_streak": shown.streak,
        "upcoming": [*map(view.timestamp, shown.upcoming)],
    }


_SLOT = Slot(1, datetime.fromisoformat("2027-10-01T19:30"), "Europe/London", Every.WEEK)
_SAMPLE = models.Series(
    id="5e1f0c2a9b8d7c6e5f4a3b2c",
    key_id=None,
    format=Format.DRIVE,
    boards=12,
    settings=DEFAULT_SETTINGS[Format.DRIVE],
    slot=_SLOT,
    current_tournament_id=samples.TOURNAMENT_ID,
    created_at=samples.NOW,
    name="Friday whist",
    events=2,
)
_EXAMPLE = series_json(
    SeriesView(SeriesAccess(_SAMPLE, Caller(), is_member=True), [_SLOT.starts_at, _SLOT.ends_at], 0)
)


class Series(ResponseSchema):
    """A tournament that repeats."""

    id = fields.String()
    name = fields.String(allow_none=True)
    format = fields.String(metadata=FORMAT_SHOWN)
    boards = fields.Integer()
    settings = fields.Nested(TournamentSettings)
    late_entry = fields.Boolean(metadata=LATE_ENTRY)
    every = fields.String(metadata=doc("`day` or `week`. More may be added."))
    time_zone = fields.String()
    events = fields.Integer(allow_none=True, metadata=_EVENTS)
    best_of = fields.Integer(allow_none=True, metadata=_BEST_OF)
    event_number = fields.Integer(
        allow_none=True, metadata=doc("That of the current event, from 1. Null in the daily deal.")
    )
    season = fields.String(allow_none=True, metadata=doc("The daily deal's month. Otherwise null."))
    is_host = fields.Boolean()
    is_member = fields.Boolean()
    current_tournament_id = fields.String(
        allow_none=True,
        metadata=doc("The event to enter or play now. Null once the series has ended."),
    )
    your_streak = fields.Integer(
        allow_none=True,
        metadata=doc("The latest events in a row that the calling player has played."),
    )
    upcoming = fields.List(fields.DateTime(), metadata=doc(f"The next {UPCOMING} starts."))

    example = _EXAMPLE


class SeriesInvite(ResponseSchema):
    """A series' invite, which is not shown again."""

    invite = fields.String(metadata=doc("Any number of players can join with it."))

    example = {"invite": INVITE_EXAMPLE}


class CreatedSeries(Series, SeriesInvite):
    """A new series and its invite, which is not shown again."""

    example = {**_EXAMPLE, **SeriesInvite.example}


class SeriesPage(ResponseSchema):
    """A page of series, the newest first."""

    items = fields.List(fields.Nested(Series))
    next_cursor = fields.String(allow_none=True, metadata=NEXT_CURSOR)

    example = {"items": [_EXAMPLE], "next_cursor": None}
