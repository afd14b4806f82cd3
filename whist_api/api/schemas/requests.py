"""What clients send: bodies and query strings. Unknown fields are refused by name."""

import re
from enum import StrEnum
from typing import Any

import orjson
from marshmallow import Schema, ValidationError, fields, validate

from whist_api.api.schemas.fields import (
    LARGEST_VERSION,
    CardInput,
    Choice,
    Flag,
    OneOfWhole,
    QueryFlag,
    QuerySeconds,
    QueryWhole,
    ShortList,
    Text,
    Trump,
    Whole,
    about,
    by_seat,
)
from whist_api.rules.occupants import Controller
from whist_api.rules.seats import Seat
from whist_api.rules.settings import (
    HAND_COUNTS,
    TARGETS,
    Advance,
    Difficulty,
    HonoursRule,
    Preset,
    TrumpRule,
)
from whist_api.service.reading import EVENTS_IN_A_VIEW
from whist_api.service.tokens import ID_PATTERN
from whist_api.storage.listings import MatchStatus, Place

LONGEST_NAME = 64
LONGEST_EXTERNAL_ID = 255
LONGEST_WAIT = 30
METADATA_BYTES, METADATA_DEPTH = 4096, 8
_SAFE_IN_JAVASCRIPT = 2**53 - 1


class Request(Schema):
    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012 (marshmallow's own hook)


def setting_fields(**options: Any) -> dict[str, fields.Field[Any]]:
    return {
        "preset": Choice(Preset, **options),
        "trump": Choice(TrumpRule, **options),
        "target": OneOfWhole(
            TARGETS, allow_none=True, **about("The points that win a game."), **options
        ),
        "hands": OneOfWhole(
            HAND_COUNTS, allow_none=True, **about("Play this many, with no target."), **options
        ),
        "honours": Choice(HonoursRule, **options),
        "rubber": Flag(**about("Play until a team has won two games."), **options),
        "difficulty": Choice(Difficulty, **options),
        "advance": Choice(Advance, **options),
        "undo": Flag(**options),
        "turn_seconds": Whole(
            5, 7 * 24 * 3600, allow_none=True, **about("The time for each turn."), **options
        ),
        "hints": Flag(**options),
    }


SettingsRequest = Request.from_dict(setting_fields(), name="SettingsRequest")


def _given(**allowed: list[object]) -> dict[str, object]:
    return {"properties": {k: {"enum": v} for k, v in allowed.items()}, "required": [*allowed]}


# For the contract. The rules refuse these, and those that depend on a preset, by name.
CONTRADICTORY_SETTINGS = [
    _given(hands=[*HAND_COUNTS], target=[*TARGETS]),
    _given(hands=[*HAND_COUNTS], honours=["traditional", "capped"]),
    _given(hands=[*HAND_COUNTS], rubber=[True]),
    _given(hands=[None], target=[None]),
    _given(honours=["traditional"], target=[7, 10]),
]


class SeatRequest(Request):
    controller = Choice(Controller)
    name = Text(LONGEST_NAME, allow_none=True)
    difficulty = Choice(Difficulty, allow_none=True)
    player_id = Text(64, **about("A player of the calling API key, who takes this client seat."))


class StartingScore(Request):
    north_south = Whole(0, 99)
    east_west = Whole(0, 99)


def _thirteen_cards() -> ShortList:
    # More than 13 get past this field, so that the rules can name the card at fault.
    return ShortList(CardInput(), 52, required=True, metadata={"minItems": 13, "maxItems": 13})


class DealRequest(Request):
    hands = fields.Nested(by_seat("HandsRequest", Request, _thirteen_cards))
    pbn = Text(200, **about("In place of hands: a PBN deal, such as N:AKQ.JT9.876.5432 ..."))
    turn_up = CardInput(allow_none=True, **about("A card of this hand's dealer. It names trump."))
    trump = Choice(Trump, allow_none=True)


class SetupRequest(Request):
    first_dealer = Choice(Seat)
    seed = Whole(
        -_SAFE_IN_JAVASCRIPT,
        _SAFE_IN_JAVASCRIPT,
        allow_none=True,
        **about("Fixes the first dealer and every shuffle. It is never shown."),
    )
    score = fields.Nested(StartingScore)
    deals = ShortList(fields.Nested(DealRequest), 64, **about("The first hands, in order."))


def _small(metadata: dict[str, Any]) -> None:
    level: list[Any] = [metadata]
    for _ in range(METADATA_DEPTH):
        parts = [part.values() if isinstance(part, dict) else part for part in level]
        level = [inner for part in parts for inner in part if isinstance(inner, dict | list)]
    if level:
        raise ValidationError(f"Must be nested at most {METADATA_DEPTH} deep.")
    if len(orjson.dumps(metadata)) > METADATA_BYTES:
        raise ValidationError(f"Must be at most {METADATA_BYTES} bytes as JSON.")


class MatchRequest(Request):
    settings = fields.Nested(SettingsRequest)
    seats = fields.Nested(by_seat("SeatsRequest", Request, lambda: fields.Nested(SeatRequest)))
    setup = fields.Nested(SetupRequest)
    external_id = Text(
        LONGEST_EXTERNAL_ID, allow_none=True, **about("Your own id. Only the host sees it.")
    )
    metadata = fields.Dict(
        allow_none=True,
        validate=_small,
        **about(f"Any object of up to {METADATA_BYTES} bytes. Only the host sees it."),
    )


class MoveRequest(Request):
    expected_version = Whole(
        0,
        LARGEST_VERSION,
        allow_none=True,
        **about("Refuse the move if the cards or the phase have changed since this version."),
    )


class PlayRequest(MoveRequest):
    card = CardInput(required=True)


class JoinRequest(Request):
    invite = Text(255, required=True)
    name = Text(LONGEST_NAME, allow_none=True)


class Replacement(StrEnum):
    COMPUTER = Controller.COMPUTER.value
    OPEN = Controller.OPEN.value


class ReassignRequest(Request):
    controller = Choice(Replacement, required=True)
    difficulty = Choice(Difficulty, allow_none=True)


class PlayerRequest(Request):
    name = Text(LONGEST_NAME, allow_none=True)


class PlayerEdit(PlayerRequest):
    settings = fields.Nested(SettingsRequest)


class AfterQuery(Request):
    after = QueryWhole(0, LARGEST_VERSION, **about("Give the events that follow this version."))


class WaitQuery(AfterQuery):
    wait = QuerySeconds(
        validate=validate.Range(0, LONGEST_WAIT),
        **about("Hold the answer up to this many seconds."),
    )


class EventsQuery(AfterQuery):
    limit = QueryWhole(1, 1000, **about(f"The most to give; {EVENTS_IN_A_VIEW} unless set."))


class Cursor(fields.Field[Place]):
    _PATTERN = f"^[0-9]{{1,15}}-{ID_PATTERN}$"

    def __init__(self) -> None:
        super().__init__(**about("A page's next_cursor.", type="string", pattern=self._PATTERN))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Place:
        if not re.fullmatch(self._PATTERN, value):
            raise ValidationError("Must be the next_cursor of an earlier page.")
        updated_at, match_id = value.split("-")
        return Place(int(updated_at), match_id)

    @staticmethod
    def of(place: Place) -> str:
        return f"{place.updated_at}-{place.match_id}"


class ListQuery(Request):
    status = Choice(MatchStatus)
    your_turn = QueryFlag(**about("Whether the caller's seat is in waiting_for."))
    external_id = Text(LONGEST_EXTERNAL_ID)
    cursor = Cursor()
    limit = QueryWhole(1, 100, **about("The most to give; 20 unless set."))
