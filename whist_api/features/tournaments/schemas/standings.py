"""Describe a tournament's standings, a round's tables, and a board's results."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import (
    EXAMPLE_PLAYER_ID,
    RequestSchema,
    ResponseSchema,
    doc,
    for_each,
    make_schema,
)
from whist_api.api.schemas.fields import CardCode, Choice, QueryInteger, invalid
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.history import Deal
from whist_api.features.matches.schemas.scoring import Tally
from whist_api.features.tournaments.models import Entry, TournamentHand
from whist_api.features.tournaments.schemas.tournaments import EXAMPLE_ENTRY_ID
from whist_api.features.tournaments.service import read
from whist_api.rules import view
from whist_api.rules.cards import codes
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.setup import StockedDeal
from whist_api.rules.types import Json

PAGE = 100
_CURSOR_PATTERN = "^[0-9]{1,9}$"
_COLUMNS = ["rank", "entry_id", "name", "played", "tricks", "percent", "withdrawn"]
_NAME = doc("Null if the player has none, or has been deleted.")
_HANDLE = doc("Null if the player has been deleted.")
_NEXT_CURSOR = doc("The `cursor` of the next page, or null on the last.")
_ENTRY = Entry(EXAMPLE_ENTRY_ID, EXAMPLE_PLAYER_ID, "Ada", False, bytes([8, 7]), None, None)
_STANDING = read.Standing(1, 62.5, _ENTRY, 15)


class PlaceCursor(fields.Field[int]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if not re.fullmatch(_CURSOR_PATTERN, value):
            raise invalid("wrong_type", variant="cursor")
        return int(value)


class ResultsQuery(RequestSchema):
    cursor = PlaceCursor(
        metadata=doc("A page's `next_cursor`.", type="string", pattern=_CURSOR_PATTERN)
    )
    limit = QueryInteger(1, 1000, metadata=doc(f"The most to give; {PAGE} unless set."))


def next_cursor(end: int, count: int) -> str | None:
    return str(end) if end < count else None


class Standing(ResponseSchema):
    """One entrant's place."""

    rank = fields.Integer(metadata=doc("Equals share one."))
    entry_id = fields.String()
    name = fields.String(allow_none=True, metadata=_NAME)
    handle = fields.String(allow_none=True, metadata=_HANDLE)
    played = fields.Integer(metadata=doc("How many hands have counted."))
    tricks = fields.Integer(
        allow_none=True,
        metadata=doc("In a duplicate, others' are null while the caller has boards to play."),
    )
    percent = fields.Float(
        allow_none=True,
        metadata=doc("Of the matchpoints possible. Null in a drive, or before any board."),
    )
    withdrawn = fields.Boolean()
    player_id = fields.String(allow_none=True, metadata=doc("For an API key only."))

    optional = ("player_id",)


def standing_json(standing: read.Standing, for_a_key: bool = False) -> Json:
    entry, percent = standing.entry, standing.percent
    return {
        "rank": standing.rank,
        "entry_id": entry.id,
        "name": entry.name,
        "handle": entry.handle,
        "played": len(entry.scorecard),
        "tricks": standing.tricks,
        "percent": None if percent is None else round(percent, 2),
        "withdrawn": entry.withdrawn,
        **({"player_id": entry.player_id} if for_a_key else {}),
    }


def standings_csv(standings: Iterable[read.Standing], for_a_key: bool = False) -> str:
    text = io.StringIO()
    # Spreadsheets refer to columns by place, so a new one goes last.
    writer = csv.DictWriter(text, [*_COLUMNS, *(["player_id"] if for_a_key else []), "handle"])
    writer.writeheader()
    for standing in standings:
        row = standing_json(standing, for_a_key)
        row |= {"name": _as_text(row["name"] or ""), "withdrawn": str(row["withdrawn"]).lower()}
        writer.writerow(row)
    return text.getvalue()


def _as_text(name: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run as a formula.

    Some split cells at semicolons and tabs, so a formula can start after those too.
    """
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@])", r"\1'", name)


STANDINGS_CSV_EXAMPLE = standings_csv([_STANDING])


class Standings(ResponseSchema):
    """A page of the standings, the best first."""

    items = fields.List(fields.Nested(Standing))
    next_cursor = fields.String(allow_none=True, metadata=_NEXT_CURSOR)
    you = fields.Nested(Standing, allow_none=True, metadata=doc("The caller's own, on any page."))

    example = {"items": [standing_json(_STANDING)], "next_cursor": None, "you": None}


class DriveSeat(ResponseSchema):
    """Who sits in a seat. All are null for a computer."""

    entry_id = fields.String(allow_none=True)
    name = fields.String(allow_none=True, metadata=_NAME)
    handle = fields.String(allow_none=True, metadata=_HANDLE)


DriveSeats = make_schema(
    ResponseSchema, "DriveSeats", "Who sits where.", **for_each(SEATS, fields.Nested(DriveSeat))
)


class DriveTable(ResponseSchema):
    """One table of a round."""

    number = fields.Integer()
    match_id = fields.String()
    seats = fields.Nested(DriveSeats)
    over = fields.Boolean()
    tricks = fields.Nested(Tally, allow_none=True, metadata=doc("Null until it is played out."))


def tables_json(round_number: int, tables: Iterable[read.DriveTable]) -> Json:
    items = [
        {
            "number": hand.table_number,
            "match_id": hand.match_id,
            "seats": {seat: _entrant_json(seated.get(seat)) for seat in SEATS},
            "over": not hand.in_play,
            "tricks": hand.tricks and view.tally(hand.tricks),
        }
        for hand, seated in tables
    ]
    return {"round": round_number, "items": items}


def _entrant_json(entry: Entry | None) -> Json:
    if entry is None:
        return {"entry_id": None, "name": None, "handle": None}
    return {"entry_id": entry.id, "name": entry.name, "handle": entry.handle}


class DriveTables(ResponseSchema):
    """The tables of the latest round. There are none before the start."""

    round = fields.Integer()
    items = fields.List(fields.Nested(DriveTable))

    example = tables_json(
        1,
        [
            read.DriveTable(
                TournamentHand(samples.MATCH_ID, 1, {}, True, None), {Seat.SOUTH: _ENTRY}
            )
        ],
    )


class BoardResult(ResponseSchema):
    """How one entrant did on a board."""

    entry_id = fields.String()
    name = fields.String(allow_none=True, metadata=_NAME)
    handle = fields.String(allow_none=True, metadata=_HANDLE)
    tricks = fields.Integer(metadata=doc("Those of north and south, or 0 for leaving the hand."))
    matchpoints = fields.Integer()
    plays = fields.List(CardCode(), metadata=doc("The cards of all four seats, as played."))


def board_json(
    number: int, board: StockedDeal, results: Iterable[read.BoardResult], cursor: str | None
) -> Json:
    items = [
        {**_entrant_json(entry), "tricks": tricks, "matchpoints": matchpoints, "plays": plays}
        for entry, tricks, matchpoints, plays in results
    ]
    deal = {**view.deal(board.deal), "dealer": board.dealer}
    return {"number": number, "deal": deal, "items": items, "next_cursor": cursor}


class BoardDeal(Deal):
    """A board's cards and dealer. It can be sent as it is in `deals`."""

    dealer = Choice(enums.SEAT)


class BoardResults(ResponseSchema):
    """A board, and a page of its results, the best first."""

    number = fields.Integer()
    deal = fields.Nested(BoardDeal)
    items = fields.List(fields.Nested(BoardResult))
    next_cursor = fields.String(allow_none=True, metadata=_NEXT_CURSOR)

    example = board_json(
        1,
        samples.BOARD,
        [
            read.BoardResult(
                _ENTRY,
                samples.SCORED_HAND.result.tricks.north_south,
                0,
                codes(samples.SCORED_HAND.hand.played),
            )
        ],
        None,
    )
