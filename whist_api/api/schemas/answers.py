"""What the service answers. A schema's docstring is its description in the contract."""

from marshmallow import fields

from whist_api.api.schemas import parts
from whist_api.api.schemas.describing import (
    Answer,
    a_card,
    an_object,
    any_object,
    flag,
    objects,
    one_of,
    some,
    text,
    time,
    whole,
)
from whist_api.api.schemas.fields import CardCode, Choice, about
from whist_api.api.schemas.terms import METADATA, PARAMS, Trump
from whist_api.rules import settings
from whist_api.rules.seats import Seat
from whist_api.rules.table import Phase

_VERSION = "The number of the latest event. It only goes up, on undo too."


class Table(Answer):
    """A match, as all four seats know it."""

    id = text()
    version = whole(says=_VERSION)
    created_at = time()
    prearranged = flag(says="The creator chose a seed, score or deals.")
    paused = flag()
    next_match_id = text(null=True, says="The successor, once the match is restarted.")
    phase = one_of(Phase)
    settings = an_object(parts.Settings)
    seats = an_object(parts.Seats)
    game_number = whole(says="From 1.")
    hand_number = whole(says="From 1. It runs on through a rubber.")
    trick_number = whole(says="From 1 to 13.")
    dealer = one_of(Seat, null=True, says="Null before the first deal.")
    trump = one_of(Trump, null=True, says="Null before the first deal.")
    turn_up = a_card(null=True, says="Null once the dealer has played.")
    trick = an_object(parts.Trick, null=True, says="Never null while the phase is `playing`.")
    previous_trick = an_object(parts.Trick, null=True, says="Null in a new hand.")
    to_play = one_of(Seat, null=True, says="The seat on turn.")
    waiting_for = some(Choice(Seat), says="The seats that must play, advance or be filled.")
    deadline = time(null=True, says="When their time ends, if there is a limit.")
    tricks = an_object(parts.Tally, says="Tricks won in this hand.")
    score = an_object(parts.Tally, says="Points in this game.")
    games = an_object(parts.Tally, says="Games won.")
    memory = an_object(parts.Memory)
    last_result = an_object(parts.Result, null=True, says="Null until a hand is scored.")
    outcome = an_object(parts.Outcome, null=True, says="Null until the match is finished.")
    events = objects(parts.Event, says="Those after `after`, or else those of this request.")
    has_more_events = flag(says="`events` was cut short. Ask again after the last of them.")
    external_id = text(optional=True, null=True, says="For the host only.")
    metadata = any_object(METADATA, optional=True, null=True, says="For the host only.")


class LegalMoves(Answer):
    """What a seat may do now, and why it may not do the rest."""

    version = whole(says=_VERSION)
    hand = objects(parts.HeldCard, says="Sorted. Empty while the match is paused or waiting.")
    legal_cards = some(CardCode(), says="The playable cards.")
    actions = an_object(parts.Actions)


class SeatView(Table, LegalMoves):
    """The table, with one seat's cards and legal moves."""

    seat = one_of(Seat)


class Created(Answer):
    """A new match and its tokens, which are not shown again."""

    id = text()
    host_token = text(says="Manages the match, and reads no hand.")
    spectator_token = text(says="Reads what is public.")
    seat_tokens = an_object(parts.SecretsBySeat, says="For each client seat.")
    invites = an_object(parts.SecretsBySeat, says="For each open seat. Each works once.")
    table = an_object(Table)


class Joined(Answer):
    """A guest's token, and the view from the seat."""

    token = text(says="Reads and acts for the seat.")
    view = an_object(SeatView)


class Reassigned(Answer):
    """The table after a seat has changed hands."""

    table = an_object(Table)
    invite = text(null=True, says="Null unless the seat is now open.")


class Hint(Answer):
    """A card to play, and why."""

    card = a_card()
    reason = an_object(parts.Reason)


class EventPage(Answer):
    """Events in order, with no gaps."""

    items = objects(parts.Event)
    has_more = flag(says="More follow. Ask again after the last of these.")


class StreamedEvent(Answer):
    """One message of an event stream."""

    id = text(says="The event's version.")
    data = fields.String(
        required=True,
        **about(
            "The event, as JSON.",
            contentMediaType="application/json",
            contentSchema={"$ref": "#/components/schemas/Event"},
        ),
    )


class ResultList(Answer):
    """The results of the scored hands, in order."""

    items = objects(parts.Result)


class ScoredHand(parts.Result):
    """A hand's result, with its deal and every trick."""

    deal = an_object(parts.Deal)
    played_tricks = objects(parts.GatheredTrick)


class Preset(Answer):
    """A named variant, and the settings that it gives."""

    name = one_of(settings.Preset)
    description = text()
    settings = an_object(parts.Settings)


class PresetList(Answer):
    """Every preset."""

    items = objects(Preset)


class NewPlayer(Answer):
    """A new player and its token, which is not shown again."""

    id = text()
    token = text()


class Player(Answer):
    """A player's name, settings and record."""

    id = text()
    name = text(null=True)
    settings = an_object(parts.Settings, says="The last used for a match, or as edited since.")
    record = an_object(parts.PlayerRecord)


class MatchSummary(Answer):
    """A match, as a list shows it to the caller."""

    id = text()
    phase = one_of(Phase)
    paused = flag()
    seat = one_of(Seat, null=True, says="The caller's seat, if it has one.")
    is_host = flag()
    your_turn = flag(says="The caller's seat is in `waiting_for`.")
    score = an_object(parts.Tally)
    updated_at = time()
    external_id = text(null=True, says="Null unless the caller is the host.")
    metadata = any_object(METADATA, null=True, says="Null unless the caller is the host.")


class MatchPage(Answer):
    """A page of matches, latest activity first."""

    items = objects(MatchSummary)
    next_cursor = text(null=True, says="The `cursor` of the next page, or null on the last.")


class Health(Answer):
    """A check that passed."""

    status = text()


class FieldError(Answer):
    """What is wrong with one field."""

    field = text(says="A path such as `settings.target`, or a query parameter or header.")
    message = text()


class Problem(Answer):
    """An error, as RFC 9457 defines it. A refused request changes nothing."""

    type = text(says="Tell errors apart by `code`, not by this.")
    title = text(says="The status, in words.")
    status = whole()
    code = text(says="Stable. New codes may be added.")
    detail = text(says="A sentence that names the cause.")
    params = any_object(PARAMS)
    errors = objects(FieldError, optional=True, says="With a 422: each field and its fault.")
