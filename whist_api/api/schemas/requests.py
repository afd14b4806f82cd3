"""What clients send: bodies and query strings. Unknown fields are refused by name."""

import re
from collections.abc import Sequence
from typing import Any

import orjson
from marshmallow import Schema, ValidationError, fields, validate

from whist_api.api.schemas.fields import (
    LARGEST_VERSION,
    AnyObject,
    CardInput,
    Choice,
    Flag,
    OneOfWhole,
    QueryFlag,
    QuerySeconds,
    QueryWhole,
    ShortList,
    Text,
    Whole,
    about,
    keyed,
)
from whist_api.api.schemas.terms import HAND_COUNT, METADATA, TARGET, NewController, Trump
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Json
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
    # Values that cannot go together. This is for the contract: it is the rules that refuse them.
    contradictions: Sequence[Json] = ()


def setting_fields(**options: Any) -> dict[str, fields.Field[Any]]:
    nullable = {"allow_none": True, **options}
    return {
        "preset": Choice(Preset, **options),
        "trump": Choice(TrumpRule, **options),
        "target": OneOfWhole(TARGET, **about("Null when `hands` is set."), **nullable),
        "hands": OneOfWhole(
            HAND_COUNT, **about("Play this many, with no target, honours or rubber."), **nullable
        ),
        "honours": Choice(HonoursRule, **options),
        "rubber": Flag(**about("Play until a team has won two games."), **options),
        "difficulty": Choice(Difficulty, **about("That of the computer opponents."), **options),
        "advance": Choice(Advance, **options),
        "undo": Flag(**about("A seat may take back its card in the current trick."), **options),
        "turn_seconds": Whole(
            5, 7 * 24 * 3600, **about("The time for each turn, or null for no limit."), **nullable
        ),
        "hints": Flag(**about("The seat on turn may ask for a hint."), **options),
    }


class SettingsRequest(Request):
    """A setting that is given overrides the preset's. One that is left out is filled in to fit.

    A solo match defaults to `advance: manual` with undo and hints, and a shared one to `auto` with
    neither.
    """

    class Meta:
        include = setting_fields()

    contradictions = (
        {"hands": HAND_COUNTS, "target": TARGETS},
        {"hands": HAND_COUNTS, "honours": ["traditional", "capped"]},
        {"hands": HAND_COUNTS, "rubber": [True]},
        {"hands": [None], "target": [None]},
        {"honours": ["traditional"], "target": [7, 10]},
    )


class SeatRequest(Request):
    """Who is to sit in a seat."""

    controller = Choice(Controller)
    name = Text(LONGEST_NAME, allow_none=True)
    difficulty = Choice(Difficulty, allow_none=True, **about("For a computer only."))
    player_id = Text(64, **about("A player of the calling API key, who takes this client seat."))

    contradictions = ({"controller": ["client", "open"], "difficulty": [*Difficulty]},)


SeatsRequest = keyed(
    Request,
    "SeatsRequest",
    "South defaults to `client` and the rest to `computer`. They cannot all be computers.",
    Seat,
    fields.Nested(SeatRequest),
)
HandsRequest = keyed(
    Request,
    "HandsRequest",
    "Thirteen cards for each seat, which together make up the pack.",
    Seat,
    # More than 13 get past this field, so that the rules can name the card at fault.
    ShortList(CardInput(), 52, required=True, metadata={"minItems": 13, "maxItems": 13}),
)


class DealRequest(Request):
    """Give `hands` or `pbn`, and `turn_up` or `trump` unless the settings rotate trump."""

    hands = fields.Nested(HandsRequest)
    pbn = Text(200, **about("A PBN deal, such as `N:AKQ.JT9.876.5432 ...`"))
    turn_up = CardInput(allow_none=True, **about("A card of this hand's dealer. It names trump."))
    trump = Choice(Trump, allow_none=True)


class StartingScore(Request):
    """The score at which the first game starts. It must not have won already."""

    north_south = Whole(0, 99)
    east_west = Whole(0, 99)


class SetupRequest(Request):
    """For lessons, tests and duplicate play. A seed, score or deals make a match `prearranged`."""

    first_dealer = Choice(Seat)
    seed = Whole(
        -_SAFE_IN_JAVASCRIPT,
        _SAFE_IN_JAVASCRIPT,
        allow_none=True,
        **about("Fixes the first dealer, the shuffles and the computers' choices. Never shown."),
    )
    score = fields.Nested(StartingScore)
    deals = ShortList(
        fields.Nested(DealRequest), 64, **about("The first hands. Later ones are shuffled.")
    )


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
    """Everything is optional."""

    settings = fields.Nested(SettingsRequest)
    seats = fields.Nested(SeatsRequest)
    setup = fields.Nested(SetupRequest)
    external_id = Text(
        LONGEST_EXTERNAL_ID, allow_none=True, **about("Your own id. Only the host sees it.")
    )
    metadata = AnyObject(
        METADATA,
        allow_none=True,
        validate=_small,
        **about(f"Up to {METADATA_BYTES} bytes and {METADATA_DEPTH} deep. Only the host sees it."),
    )


class MoveRequest(Request):
    """An undo or an advance. The body may be left out."""

    expected_version = Whole(
        0,
        LARGEST_VERSION,
        allow_none=True,
        **about("Refuse the move if the cards or the phase have changed since this version."),
    )


class PlayRequest(MoveRequest):
    """A card to play."""

    card = CardInput(required=True)


class JoinRequest(Request):
    """The seat's invite, and the name to show there."""

    invite = Text(255, required=True)
    name = Text(LONGEST_NAME, allow_none=True)


class ReassignRequest(Request):
    """What is to become of a seat."""

    controller = Choice(NewController, required=True)
    difficulty = Choice(Difficulty, allow_none=True, **about("For a computer only."))

    contradictions = ({"controller": ["open"], "difficulty": [*Difficulty]},)


class PlayerRequest(Request):
    """A new player."""

    name = Text(LONGEST_NAME, allow_none=True)


class PlayerEdit(PlayerRequest):
    """What is left out stays as it is."""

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
        super().__init__(**about("A page's `next_cursor`.", type="string", pattern=self._PATTERN))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Place:
        if not re.fullmatch(self._PATTERN, value):
            raise ValidationError("Must be the next_cursor of an earlier page.")
        updated_at, match_id = value.split("-")
        return Place(int(updated_at), match_id)

    @staticmethod
    def of(place: Place) -> str:
        return f"{place.updated_at}-{place.match_id}"


class ListQuery(Request):
    status = Choice(MatchStatus, **about("Only matches with this status."))
    your_turn = QueryFlag(**about("Only matches that wait for the caller's seat, or do not."))
    external_id = Text(LONGEST_EXTERNAL_ID, **about("Only matches created with this id."))
    cursor = Cursor()
    limit = QueryWhole(1, 100, **about("The most to give; 20 unless set."))
