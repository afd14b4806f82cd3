"""Describe a tournament's standings, a round's tables, and a board's results."""

from collections.abc import Iterable

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc, for_each, make_schema
from whist_api.api.schemas.fields import CardCode, Choice, QueryInteger
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.history import Deal
from whist_api.features.matches.schemas.scoring import Tally
from whist_api.features.tournaments.models import Entry, TournamentHand
from whist_api.features.tournaments.schemas.entries import (
    EXAMPLE_ENTRY,
    EXAMPLE_SIDE,
    LABEL,
    Entrant,
    ListedEntry,
    NamedEntry,
    entrant_json,
    listed_json,
    side_json,
)
from whist_api.features.tournaments.schemas.paging import NEXT_CURSOR
from whist_api.features.tournaments.schemas.spreadsheets import to_csv
from whist_api.features.tournaments.service import read
from whist_api.features.tournaments.service.creating import MAX_BOARDS
from whist_api.features.tournaments.service.ranking import Place
from whist_api.rules import view
from whist_api.rules.cards import codes
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.setup import StockedDeal
from whist_api.rules.types import Json

# Spreadsheets refer to columns by place, so a new one goes last.
_COLUMNS = ["rank", "entry_id", "name", "played", "tricks", "percent", "withdrawn"]
_LATER_COLUMNS = ["handle", "removed", "absent", "bot", "partner_name", "partner_handle"]
_STANDING = read.Standing(
    Place(1, 62.5, EXAMPLE_SIDE.id, EXAMPLE_SIDE.scorecard, 0), EXAMPLE_SIDE, 15
)
_TABLE = read.DriveTable(TournamentHand(samples.MATCH_ID, 1, {}), {Seat.SOUTH: EXAMPLE_ENTRY})


class Standing(ListedEntry):
    """One entrant's place, or one pair's."""

    rank = fields.Integer(metadata=doc("Equals share one. The absent and withdrawn come last."))
    played = fields.Integer(metadata=doc("How many hands have counted."))
    tricks = fields.Integer(
        allow_none=True,
        metadata=doc("In a duplicate, others' are null while the caller has boards to play."),
    )
    percent = fields.Float(
        allow_none=True,
        metadata=doc("Of the matchpoints possible. Null in a drive, or before any board."),
    )
    absent = fields.Boolean(metadata=doc("They chose no card in most of their hands."))
    player_id = fields.String(allow_none=True, metadata=doc("For an API key only."))

    optional = ("player_id",)


def standing_json(standing: read.Standing, for_a_key: bool = False) -> Json:
    place, side, tricks = standing
    return {
        "rank": place.rank,
        **listed_json(side),
        "played": len(place.scorecard),
        "tricks": tricks,
        "percent": None if place.percent is None else round(place.percent, 2),
        "absent": side.absent,
        **({"player_id": side[0].player_id} if for_a_key else {}),
    }


def standings_csv(standings: Iterable[read.Standing], for_a_key: bool = False) -> str:
    def flattened(standing: read.Standing) -> Json:
        row = standing_json(standing, for_a_key)
        partner = row["partner"] or {}
        return row | {"partner_name": partner.get("name"), "partner_handle": partner.get("handle")}

    columns = [*_COLUMNS, *(["player_id"] if for_a_key else []), *_LATER_COLUMNS]
    return to_csv(columns, map(flattened, standings))


STANDINGS_CSV_EXAMPLE = standings_csv([_STANDING])


class Standings(ResponseSchema):
    """A page of the standings, the best first."""

    items = fields.List(fields.Nested(Standing))
    next_cursor = fields.String(allow_none=True, metadata=NEXT_CURSOR)
    you = fields.Nested(Standing, allow_none=True, metadata=doc("The caller's own, on any page."))

    example = {"items": [standing_json(_STANDING)], "next_cursor": None, "you": None}


class RoundQuery(RequestSchema):
    round = QueryInteger(1, MAX_BOARDS, metadata=doc("The latest unless set."))


class DriveSeat(Entrant):
    """Who sits in a seat. A computer has no `entry_id`, `name` or `handle`."""

    entry_id = fields.String(allow_none=True)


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


def table_json(table: read.DriveTable) -> Json:
    hand, seated = table
    return {
        "number": hand.table_number,
        "match_id": hand.match_id,
        "seats": {seat: _seat_json(seated.get(seat)) for seat in SEATS},
        "over": not hand.in_play,
        "tricks": hand.tricks and view.tally(hand.tricks),
    }


def _seat_json(entry: Entry | None) -> Json:
    if entry is None:
        return {"entry_id": None, "name": None, "handle": None, "bot": False}
    return {"entry_id": entry.id, **entrant_json(entry)}


class DriveTables(ResponseSchema):
    """The tables of a round. There are none before the start."""

    round = fields.Integer()
    items = fields.List(fields.Nested(DriveTable))

    example = {"round": 1, "items": [table_json(_TABLE)]}


class BoardResult(NamedEntry):
    """How one entrant or pair did on a board."""

    tricks = fields.Integer(metadata=doc("Those of north and south, or 0 for leaving the hand."))
    matchpoints = fields.Integer()
    plays = fields.List(CardCode(), metadata=doc("The cards of all four seats, as played."))


def board_json(
    number: int,
    label: str,
    board: StockedDeal,
    results: Iterable[read.BoardResult],
    cursor: str | None,
) -> Json:
    items = [
        {**side_json(side), "tricks": tricks, "matchpoints": matchpoints, "plays": plays}
        for side, tricks, matchpoints, plays in results
    ]
    deal = {**view.deal(board.deal), "dealer": board.dealer}
    return {"number": number, "label": label, "deal": deal, "items": items, "next_cursor": cursor}


class BoardDeal(Deal):
    """A board's cards and dealer. It can be sent as it is in `deals`."""

    dealer = Choice(enums.SEAT)


class BoardResults(ResponseSchema):
    """A board, and a page of its results, the best first."""

    number = fields.Integer()
    label = fields.String(metadata=LABEL)
    deal = fields.Nested(BoardDeal)
    items = fields.List(fields.Nested(BoardResult))
    next_cursor = fields.String(allow_none=True, metadata=NEXT_CURSOR)

    example = board_json(
        1,
        "13",
        samples.BOARD,
        [
            read.BoardResult(
                EXAMPLE_SIDE,
                samples.SCORED_HAND.result.tricks.north_south,
                0,
                codes(samples.SCORED_HAND.hand.played),
            )
        ],
        None,
    )
