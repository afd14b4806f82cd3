"""Describe the list of a player's or a key's matches."""

from collections.abc import Sequence
from typing import Any

from marshmallow import fields, post_load

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.fields import (
    AnyObject,
    Choice,
    CursorField,
    QueryBoolean,
    QueryId,
    QueryInteger,
    Text,
    Time,
)
from whist_api.api.schemas.settings import Settings
from whist_api.features.accounts.schemas import MAX_EXTERNAL_ID_LENGTH
from whist_api.features.matches.models import Credentials, MatchStatus, StoredMatch
from whist_api.features.matches.queries.listings import Cursor, Filters
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.scoring import NamedSeats, Outcome, Tally
from whist_api.features.matches.schemas.table import (
    CONTROL,
    ENDED_AT,
    LESSON,
    PREVIOUS_MATCH,
    RATED,
    Lesson,
)
from whist_api.features.matches.service.listings import ListedMatch
from whist_api.rules import view
from whist_api.rules.seats import Seat
from whist_api.rules.types import Json

_STATUS = enums.enumeration("MatchStatus", MatchStatus, "A match is `active` until it is over.")
_HOST_ONLY = doc("Null unless the caller is the host.")


class ListQuery(RequestSchema):
    status = Choice(_STATUS, metadata=doc("Only matches with this status."))
    your_turn = QueryBoolean(
        metadata=doc("Only matches that wait for the caller's seat, or do not.")
    )
    seated = QueryBoolean(metadata=doc("Only matches in which the caller has a seat, or has none."))
    rated = QueryBoolean(metadata=doc("Only matches that are rated, or are not."))
    include_left = QueryBoolean(
        metadata=doc(
            "Also give those that the caller left or was replaced in after the first deal. "
            "`seated` then counts the seat that they had."
        )
    )
    external_id = Text(MAX_EXTERNAL_ID_LENGTH, metadata=doc("Only matches created with this id."))
    player_id = QueryId(
        "id",
        metadata=doc("For a key: only those that this player sat in, as seen from that seat."),
    )
    since = Time(metadata=doc("Only those whose `updated_at` is this time or later."))
    cursor = CursorField()
    limit = QueryInteger(1, 100, metadata=doc("The most to give; 20 unless set."))

    @post_load
    def make_filters(self, data: Json, **_: Any) -> Filters:
        return Filters(with_hidden=data.pop("include_left", False), **data)


class Departure(ResponseSchema):
    """How a player lost their seat."""

    seat = Choice(enums.SEAT, allow_none=True, metadata=doc("Null if that was not stored."))
    cause = fields.String(
        metadata=doc(
            "`left`, `forfeited` (left, and took a loss) or `replaced`. More may be added."
        )
    )


class MatchSummary(ResponseSchema):
    """A match, as a list shows it to the caller."""

    id = fields.String()
    phase = Choice(enums.PHASE)
    paused = fields.Boolean()
    seat = Choice(enums.SEAT, allow_none=True, metadata=doc("The caller's seat, if it has one."))
    is_host = fields.Boolean()
    your_turn = fields.Boolean(metadata=doc("The caller's seat is in `waiting_for`."))
    left = fields.Boolean(metadata=doc("The caller left or was replaced after the first deal."))
    departure = fields.Nested(Departure, allow_none=True, metadata=doc("Null unless `left`."))
    result = fields.String(
        allow_none=True,
        metadata=doc("What it has put in the caller's record: `won`, `lost`, `drawn` or null."),
    )
    score = fields.Nested(Tally)
    games = fields.Nested(Tally)
    tricks = fields.Nested(
        Tally, allow_none=True, metadata=doc("Those of the latest hand, if any.")
    )
    hand_number = fields.Integer()
    outcome = fields.Nested(Outcome, allow_none=True)
    settings = fields.Nested(Settings)
    seats = fields.Nested(NamedSeats)
    control = fields.String(metadata=CONTROL)
    prearranged = fields.Boolean()
    rated = fields.Boolean(metadata=RATED)
    lesson = fields.Nested(Lesson, allow_none=True, metadata=LESSON)
    previous_match_id = fields.String(allow_none=True, metadata=PREVIOUS_MATCH)
    tournament_id = fields.String(
        allow_none=True, metadata=doc("The tournament of which it is a hand, if any.")
    )
    ended_at = fields.DateTime(allow_none=True, metadata=ENDED_AT)
    updated_at = fields.DateTime(metadata=doc("The last change, up to the end of the match."))
    external_id = fields.String(allow_none=True, metadata=_HOST_ONLY)
    metadata = AnyObject(enums.METADATA, allow_none=True, metadata=_HOST_ONLY)


def page_json(page: Sequence[ListedMatch], next_cursor: Cursor | None) -> Json:
    return {
        "items": [summary_json(listed) for listed in page],
        "next_cursor": next_cursor and "{}-{}".format(*next_cursor),
    }


def summary_json(listed: ListedMatch) -> Json:
    stored, table = listed.stored, listed.stored.table
    return {
        "id": table.id,
        "phase": table.phase,
        "paused": table.pause is not None,
        "seat": listed.seat,
        "is_host": listed.is_host,
        "your_turn": listed.seat in table.waiting_for,
        "left": listed.departure is not None,
        "departure": listed.departure and listed.departure._asdict(),
        "result": listed.result,
        "score": view.tally(table.score),
        "games": view.tally(table.games),
        "tricks": table.hand and view.tally(table.hand.tricks_won),
        "hand_number": table.hand_number,
        "outcome": table.outcome and view.outcome(table.outcome),
        "settings": view.settings(table.settings),
        "seats": stored.named_seats(listed.is_key),
        "control": table.control,
        "prearranged": table.prearranged,
        "rated": table.rated,
        "lesson": table.lesson and table.lesson._asdict(),
        "previous_match_id": table.previous_match_id,
        "tournament_id": table.organiser_id,
        "ended_at": view.ended_at(table),
        "updated_at": view.timestamp(listed.updated_at),
        "external_id": stored.external_id if listed.is_host else None,
        "metadata": stored.metadata if listed.is_host else None,
    }


_SAMPLE = StoredMatch(samples.MATCH, Credentials("", ""), external_id="table-7")


class MatchPage(ResponseSchema):
    """A page of matches, latest activity first."""

    items = fields.List(fields.Nested(MatchSummary))
    next_cursor = fields.String(
        allow_none=True, metadata=doc("The `cursor` of the next page, or null on the last.")
    )

    example = page_json([ListedMatch(_SAMPLE, samples.NOW, Seat.SOUTH, is_host=True)], None)
