"""What the service answers.

These schemas describe; they do not dump. Answers are built by `rules.view`, which is several times
quicker, and the tests hold every answer to them.
"""

from collections.abc import Callable
from typing import Any

from marshmallow import EXCLUDE, Schema, fields

from whist_api.api.schemas.fields import CardCode, Choice, Trump, about, by_seat
from whist_api.api.schemas.requests import setting_fields
from whist_api.rules.cards import Suit
from whist_api.rules.occupants import Controller
from whist_api.rules.seats import Seat, Team
from whist_api.rules.settings import Difficulty, Preset
from whist_api.rules.table import Phase


def _always(kind: Callable[..., fields.Field[Any]]) -> Callable[..., Any]:
    """A maker of fields that are always present. `says` describes one; `null` lets it be null."""

    def make(*args: Any, says: str = "", null: bool = False) -> fields.Field[Any]:
        return kind(*args, required=True, allow_none=null, **(about(says) if says else {}))

    return make


text, whole, flag, time = map(
    _always, (fields.String, fields.Integer, fields.Boolean, fields.DateTime)
)
a_card, one_of, an_object, some = map(_always, (CardCode, Choice, fields.Nested, fields.List))
any_object = _always(fields.Dict)


def objects(schema: type[Schema], says: str = "") -> Any:
    return some(fields.Nested(schema), says=says)


class Answer(Schema):
    class Meta:
        unknown = EXCLUDE  # fields may be added, so the contract leaves every answer open


class Tally(Answer):
    north_south = whole()
    east_west = whole()


class Reason(Answer):
    code = text(says="Stable. New codes may be added.")
    message = text(says="A sentence for a player.")
    params = any_object(says="The values needed to translate the message.")


Settings = Answer.from_dict(setting_fields(required=True), name="Settings")
Hands = by_seat("Hands", Answer, lambda: some(CardCode()))
Voids = by_seat("Voids", Answer, lambda: some(Choice(Suit)))
SecretsBySeat = by_seat("SecretsBySeat", Answer, fields.String)


class Occupant(Answer):
    name = text()
    team = one_of(Team)
    controller = one_of(Controller)
    difficulty = one_of(Difficulty, null=True)
    card_count = whole()
    away = flag(says="The seat missed two turns, and is played for until it returns.")
    reseated = flag(says="The seat was reopened, so more than one person may know its cards.")


class Play(Answer):
    seat = one_of(Seat)
    card = a_card()


class Winning(Play):
    reason = an_object(Reason)


class Trick(Answer):
    leader = one_of(Seat)
    led_suit = one_of(Suit, null=True)
    plays = objects(Play, "In play order.")
    winning = an_object(Winning, null=True)
    complete = flag()


class GatheredTrick(Answer):
    leader = one_of(Seat)
    cards = some(CardCode(), says="In play order.")
    winner = one_of(Seat)


class Memory(Answer):
    turn_up = a_card(null=True)
    tricks = objects(GatheredTrick)
    voids = an_object(Voids)


class Honours(Answer):
    team = one_of(Team)
    cards = some(CardCode())
    points = whole(says="The points awarded.")
    reason = an_object(Reason, null=True, says="Why the points fell short, if they did.")


class Result(Answer):
    number = whole()
    game_number = whole()
    dealer = one_of(Seat)
    trump = one_of(Trump)
    tricks = an_object(Tally)
    trick_points = an_object(Tally)
    honours = an_object(Honours, null=True)
    score_before = an_object(Tally)
    score_after = an_object(Tally)


class Deal(Answer):
    hands = an_object(Hands)
    turn_up = a_card(null=True)
    trump = one_of(Trump)


class ScoredHand(Result):
    deal = an_object(Deal)
    played_tricks = objects(GatheredTrick)


class Outcome(Answer):
    winner = one_of(Team, null=True, says="Null for a draw.")
    rubber_bonus = whole()


class Event(Answer):
    version = whole()
    type = text(
        says="Such as card_played. It decides the other fields. Skip types you do not know."
    )
    seat = Choice(Seat, allow_none=True)
    card = CardCode()
    plays = fields.List(fields.Nested(Play))
    game_number = fields.Integer()
    hand_number = fields.Integer()
    trick_number = fields.Integer()
    dealer = Choice(Seat)
    trump = Choice(Trump)
    turn_up = CardCode(allow_none=True)
    tricks = fields.Nested(Tally)
    score = fields.Nested(Tally)
    games = fields.Nested(Tally)
    result = fields.Nested(Result)
    team = Choice(Team)
    winner = Choice(Team, allow_none=True)
    rubber_bonus = fields.Integer()
    cause = fields.String()
    controller = Choice(Controller)
    difficulty = Choice(Difficulty, allow_none=True)
    next_match_id = fields.String()


class Table(Answer):
    id = text()
    version = whole(says="The number of the latest event.")
    created_at = time()
    prearranged = flag(says="The creator chose a seed, score or deals.")
    paused = flag()
    next_match_id = text(null=True, says="The successor, once the match is restarted.")
    phase = one_of(Phase)
    settings = an_object(Settings)
    seats = an_object(by_seat("Seats", Answer, lambda: an_object(Occupant)))
    game_number = whole()
    hand_number = whole(says="Runs on through a rubber.")
    trick_number = whole()
    dealer = one_of(Seat, null=True)
    trump = one_of(Trump, null=True)
    turn_up = a_card(null=True, says="Null once the dealer has played.")
    trick = an_object(Trick, null=True)
    previous_trick = an_object(Trick, null=True)
    to_play = one_of(Seat, null=True)
    waiting_for = some(Choice(Seat), says="The seats that must play, advance or be filled.")
    deadline = time(null=True)
    tricks = an_object(Tally)
    score = an_object(Tally)
    games = an_object(Tally)
    memory = an_object(Memory)
    last_result = an_object(Result, null=True)
    outcome = an_object(Outcome, null=True)
    events = objects(Event, "Those after ?after=, or else since just before this request.")
    has_more_events = flag()
    external_id = fields.String(allow_none=True, **about("For the host only."))
    metadata = fields.Dict(allow_none=True, **about("For the host only."))


class HeldCard(Answer):
    card = a_card()
    label = text()
    playable = flag()
    reason = an_object(Reason, null=True)


class Action(Answer):
    allowed = flag()
    reason = an_object(Reason, null=True)


Actions = Answer.from_dict(
    {name: an_object(Action) for name in ("play", "undo", "advance", "pause", "resume")},
    name="Actions",
)


class LegalMoves(Answer):
    version = whole(says="The number of the latest event.")
    hand = objects(HeldCard, "Sorted. Empty while the match is paused or waiting.")
    legal_cards = some(CardCode())
    actions = an_object(Actions)


class SeatView(Table, LegalMoves):
    seat = one_of(Seat)


class Created(Answer):
    id = text()
    host_token = text(says="Manages the match, and reads no hand.")
    spectator_token = text(says="Reads what is public.")
    seat_tokens = an_object(SecretsBySeat, says="For each client seat.")
    invites = an_object(SecretsBySeat, says="For each open seat. Each works once.")
    table = an_object(Table)


class Joined(Answer):
    token = text()
    view = an_object(SeatView)


class Reassigned(Answer):
    table = an_object(Table)
    invite = text(null=True, says="Null unless the seat is now open.")


class Hint(Answer):
    card = a_card()
    reason = an_object(Reason)


class EventPage(Answer):
    items = objects(Event)
    has_more = flag()


class ResultList(Answer):
    items = objects(Result)


class PresetItem(Answer):
    name = one_of(Preset)
    description = text()
    settings = an_object(Settings)


class PresetList(Answer):
    items = objects(PresetItem)


class NewPlayer(Answer):
    id = text()
    token = text()


class Counts(Answer):
    played = whole()
    won = whole()
    lost = whole()
    drawn = whole()


class Record(Counts):
    by_difficulty = an_object(
        Answer.from_dict({at.value: an_object(Counts) for at in Difficulty}, name="LevelCounts")
    )


class Player(Answer):
    id = text()
    name = text(null=True)
    settings = an_object(Settings, says="The last used to create a match, or as edited since.")
    record = an_object(Record)


class ListedMatch(Answer):
    id = text()
    phase = one_of(Phase)
    paused = flag()
    seat = one_of(Seat, null=True)
    is_host = flag()
    your_turn = flag()
    score = an_object(Tally)
    updated_at = time()
    external_id = text(null=True, says="Null unless the caller is the host.")
    metadata = any_object(null=True, says="Null unless the caller is the host.")


class MatchPage(Answer):
    items = objects(ListedMatch)
    next_cursor = text(null=True)


class Health(Answer):
    status = text()


class Fault(Answer):
    field = text(says="A path such as settings.target, or a query parameter or header.")
    message = text()


class Problem(Answer):
    type = text()
    title = text()
    status = whole()
    code = text(says="Stable. New codes may be added.")
    detail = text(says="A sentence that names the cause.")
    params = any_object(says="The values needed to translate the detail.")
    errors = fields.List(fields.Nested(Fault), **about("With a 422: each field and its fault."))


class StreamedEvent(Answer):
    id = text(says="The event's version.")
    data = fields.String(
        required=True,
        metadata={
            "contentMediaType": "application/json",
            "contentSchema": {"$ref": "#/components/schemas/Event"},
        },
    )
