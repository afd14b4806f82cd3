"""Describe the table, and the queries that choose its events and wait for it to change."""

from marshmallow import fields

from whist_api.api.schemas import enums
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc, for_each, make_schema
from whist_api.api.schemas.fields import (
    MAX_VERSION,
    AnyObject,
    CardCode,
    Choice,
    QueryInteger,
    QuerySeconds,
)
from whist_api.api.schemas.reasons import Reason
from whist_api.api.schemas.settings import Settings
from whist_api.features.accounts.models import handle_of, is_bot
from whist_api.features.accounts.schemas import BOT, HANDLE, SEAT_BOT, SEAT_HANDLE
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.schemas import samples
from whist_api.features.matches.schemas.events import Event
from whist_api.features.matches.schemas.scoring import Outcome, Play, Result, Tally
from whist_api.features.matches.service.access import MatchAccess
from whist_api.rules import view
from whist_api.rules.occupants import Controller
from whist_api.rules.seats import SEATS
from whist_api.rules.types import Json

MAX_WAIT_SECONDS = 30
VERSION = doc("The number of the latest event. It only goes up, on undo too.")
PREVIOUS_MATCH = doc("The match of which this is a restart.")
ENDED_AT = doc("Null until the match is over, and for one that ended before this was stored.")
CONTROL = doc("`standard`, `shared` or `host_only`. More may be added.")
RATED = doc("Its hands count in its players' ratings.")
LESSON = doc("Null unless the match is a lesson.")
_BEFORE_THE_DEAL = doc("Null before the first deal.")
_BEFORE_THE_LEAD = doc("Null before the lead.")
_HOST_ONLY = doc("For the host only.")


class AfterQuery(RequestSchema):
    after = QueryInteger(0, MAX_VERSION, metadata=doc("Give the events that follow this version."))


class WaitQuery(AfterQuery):
    wait = QuerySeconds(MAX_WAIT_SECONDS, metadata=doc("Hold the answer up to this many seconds."))


class KeptFor(ResponseSchema):
    """The player whom the host has invited to an open seat."""

    handle = fields.String(metadata=HANDLE)
    name = fields.String(
        allow_none=True, metadata=doc("As it was when they were invited or moderated.")
    )
    bot = fields.Boolean(metadata=BOT)
    declined = fields.Boolean(metadata=doc("They will not come. The host can reassign the seat."))


class Occupant(ResponseSchema):
    """Who sits in a seat."""

    name = fields.String()
    handle = fields.String(allow_none=True, metadata=SEAT_HANDLE)
    bot = fields.Boolean(metadata=SEAT_BOT)
    team = Choice(enums.TEAM)
    controller = Choice(enums.CONTROLLER)
    difficulty = Choice(enums.DIFFICULTY, allow_none=True, metadata=doc("Null unless a computer."))
    card_count = fields.Integer(metadata=doc("How many cards the seat still holds."))
    away = fields.Boolean(
        metadata=doc("The seat missed two turns, and is played for until it returns.")
    )
    reseated = fields.Boolean(
        metadata=doc("The seat was reopened, so more than one person may know its cards.")
    )
    declined_rematch = fields.Boolean(metadata=doc("The seat left once the match was over."))
    player_id = fields.String(allow_none=True, metadata=doc("For the match's API key only."))
    kept_for = fields.Nested(KeptFor, metadata=doc("Only for an open seat that is kept."))

    optional = ("player_id", "kept_for")


Seats = make_schema(
    ResponseSchema, "Seats", "Who sits where.", **for_each(SEATS, fields.Nested(Occupant))
)
Voids = make_schema(
    ResponseSchema,
    "Voids",
    "The suits that each seat has shown out of.",
    **for_each(SEATS, fields.List(Choice(enums.SUIT))),
)


class WinningPlay(Play):
    """The best card of a trick so far, and why."""

    reason = fields.Nested(Reason)


class Trick(ResponseSchema):
    """A trick, complete or not."""

    leader = Choice(enums.SEAT)
    led_suit = Choice(enums.SUIT, allow_none=True, metadata=_BEFORE_THE_LEAD)
    plays = fields.List(fields.Nested(Play), metadata=doc("In play order."))
    winning = fields.Nested(WinningPlay, allow_none=True, metadata=_BEFORE_THE_LEAD)
    complete = fields.Boolean()


class GatheredTrick(ResponseSchema):
    """A trick that has been won and turned over."""

    leader = Choice(enums.SEAT)
    cards = fields.List(CardCode(), metadata=doc("In play order."))
    winner = Choice(enums.SEAT)


class Memory(ResponseSchema):
    """This hand as a perfect memory holds it."""

    turn_up = CardCode(allow_none=True, metadata=doc("Null if no card was turned up."))
    tricks = fields.List(fields.Nested(GatheredTrick))
    voids = fields.Nested(Voids)


class Lesson(ResponseSchema):
    """The position that a lesson plays again."""

    match_id = fields.String(metadata=doc("The match that it comes from, which may be gone."))
    hand_number = fields.Integer()
    seat = Choice(enums.SEAT)
    trick_number = fields.Integer(metadata=doc("It starts at the seat's turn in this trick."))
    tricks = fields.Integer(metadata=doc("What the seat's team took the first time."))


class Table(ResponseSchema):
    """A match, as all four seats know it."""

    id = fields.String()
    version = fields.Integer(metadata=VERSION)
    created_at = fields.DateTime()
    prearranged = fields.Boolean(metadata=doc("The creator chose a seed, score or deals."))
    rated = fields.Boolean(metadata=RATED)
    lesson = fields.Nested(Lesson, allow_none=True, metadata=LESSON)
    paused = fields.Boolean()
    paused_by = Choice(
        enums.SEAT,
        allow_none=True,
        metadata=doc("The seat of whoever asked for the pause, if any."),
    )
    next_match_id = fields.String(
        allow_none=True, metadata=doc("The successor, once the match is restarted.")
    )
    previous_match_id = fields.String(allow_none=True, metadata=PREVIOUS_MATCH)
    ended_at = fields.DateTime(allow_none=True, metadata=ENDED_AT)
    control = fields.String(metadata=CONTROL)
    is_host = fields.Boolean(metadata=doc("The caller's token hosts the match."))
    phase = Choice(enums.PHASE)
    settings = fields.Nested(Settings)
    seats = fields.Nested(Seats)
    game_number = fields.Integer(metadata=doc("From 1."))
    hand_number = fields.Integer(metadata=doc("From 1. It runs on through a rubber."))
    trick_number = fields.Integer(metadata=doc("From 1 to 13."))
    dealer = Choice(enums.SEAT, allow_none=True, metadata=_BEFORE_THE_DEAL)
    trump = Choice(enums.TRUMP, allow_none=True, metadata=_BEFORE_THE_DEAL)
    turn_up = CardCode(allow_none=True, metadata=doc("Null once the dealer has played."))
    trick = fields.Nested(
        Trick, allow_none=True, metadata=doc("Never null while the phase is `playing`.")
    )
    previous_trick = fields.Nested(Trick, allow_none=True, metadata=doc("Null in a new hand."))
    to_play = Choice(enums.SEAT, allow_none=True, metadata=doc("The seat on turn."))
    waiting_for = fields.List(
        Choice(enums.SEAT), metadata=doc("The seats that must play, advance or be filled.")
    )
    deadline = fields.DateTime(
        allow_none=True, metadata=doc("When their time ends, if there is a limit.")
    )
    tricks = fields.Nested(Tally, metadata=doc("Tricks won in this hand."))
    score = fields.Nested(Tally, metadata=doc("Points in this game."))
    games = fields.Nested(Tally, metadata=doc("Games won."))
    memory = fields.Nested(Memory)
    last_result = fields.Nested(
        Result, allow_none=True, metadata=doc("Null until a hand is scored.")
    )
    outcome = fields.Nested(
        Outcome, allow_none=True, metadata=doc("Null until the match is finished.")
    )
    events = fields.List(
        fields.Nested(Event), metadata=doc("Those after `after`, or else those of this request.")
    )
    has_more_events = fields.Boolean(
        metadata=doc("`events` was cut short. Ask again after the last of them.")
    )
    external_id = fields.String(allow_none=True, metadata=_HOST_ONLY)
    metadata = AnyObject(enums.METADATA, allow_none=True, metadata=_HOST_ONLY)

    optional = ("external_id", "metadata")
    example = samples.TABLE


def table_json(access: MatchAccess) -> Json:
    table, is_host = access.stored.table, access.role.is_host
    seen = view.table_view(table, access.events, access.has_more_events, is_host)
    return with_stored_fields(access, seen)


def with_stored_fields(access: MatchAccess, seen: Json) -> Json:
    """Add to a view what the rules do not know of, as far as the caller may see it."""
    for seat, player_id in access.stored.credentials.players.items():
        seen["seats"][seat].update(handle=handle_of(player_id), bot=is_bot(player_id))
    if access.stored.credentials.kept:
        _add_guests(access.stored, seen)
    if access.role.is_host:
        seen |= {"external_id": access.stored.external_id, "metadata": access.stored.metadata}
    if access.role.is_key:
        for seat, shown in seen["seats"].items():
            shown["player_id"] = access.stored.credentials.players.get(seat)
    return seen


def _add_guests(stored: StoredMatch, seen: Json) -> None:
    for seat, (player_id, name, declined) in stored.credentials.kept.items():
        if stored.table.seats[seat].controller is Controller.OPEN:
            seen["seats"][seat]["kept_for"] = {
                "handle": handle_of(player_id),
                "name": name,
                "bot": is_bot(player_id),
                "declined": declined,
            }
