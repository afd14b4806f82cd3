"""What can happen in a match. Every event is public, and its docstring is in the contract."""

from dataclasses import dataclass, field
from typing import ClassVar

from whist_api.rules.cards import Card, TrumpName
from whist_api.rules.occupants import Controller
from whist_api.rules.scoring import Result
from whist_api.rules.seats import Seat, Tally, Team
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Pause
from whist_api.rules.types import Timestamp

Plays = tuple[tuple[Seat, Card], ...]


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]
    version: int = field(default=0, kw_only=True)  # set by `Match.changed`


@dataclass(frozen=True)
class MatchCreated(Event):
    """The match began, at this score."""

    type = "match_created"
    score: Tally


@dataclass(frozen=True)
class HandDealt(Event):
    """A hand was dealt. `turn_up` is null if no card was turned up."""

    type = "hand_dealt"
    game_number: int
    hand_number: int
    dealer: Seat
    trump: TrumpName
    turn_up: Card | None
    score: Tally


@dataclass(frozen=True)
class CardPlayed(Event):
    """A seat played a card."""

    type = "card_played"
    seat: Seat
    card: Card


@dataclass(frozen=True)
class PlayUndone(Event):
    """A seat took back `plays`. `tricks` and `turn_up` are as they now stand."""

    type = "play_undone"
    seat: Seat
    plays: Plays
    tricks: Tally
    turn_up: Card | None


@dataclass(frozen=True)
class TrickWon(Event):
    """The fourth card is down, and this seat's card is the best."""

    type = "trick_won"
    seat: Seat
    card: Card
    trick_number: int
    tricks: Tally


@dataclass(frozen=True)
class SeatAdvanced(Event):
    """A seat is ready to go on from a complete trick or a scored hand."""

    type = "seat_advanced"
    seat: Seat


@dataclass(frozen=True)
class TrickGathered(Event):
    """The trick was put away by the seat that won it."""

    type = "trick_gathered"
    seat: Seat
    trick_number: int


@dataclass(frozen=True)
class HandScored(Event):
    """The last trick was gathered, and the hand scored."""

    type = "hand_scored"
    result: Result


@dataclass(frozen=True)
class GameWon(Event):
    """A team won a game."""

    type = "game_won"
    team: Team
    game_number: int
    score: Tally
    games: Tally


@dataclass(frozen=True)
class MatchFinished(Event):
    """The match was played to its end. `winner` is null for a draw."""

    type = "match_finished"
    winner: Team | None
    rubber_bonus: int


@dataclass(frozen=True)
class Paused(Event):
    """Play stopped, for a cause such as `requested` or `everyone_away`."""

    type = "paused"
    cause: Pause


@dataclass(frozen=True)
class Resumed(Event):
    """The pause ended."""

    type = "resumed"


@dataclass(frozen=True)
class Abandoned(Event):
    """The match was ended with no winner."""

    type = "abandoned"


@dataclass(frozen=True)
class Restarted(Event):
    """The same seats play on in a new match."""

    type = "restarted"
    next_match_id: str


@dataclass(frozen=True)
class SeatJoined(Event):
    """A guest took an open seat."""

    type = "seat_joined"
    seat: Seat


@dataclass(frozen=True)
class SeatChanged(Event):
    """A seat was reopened, left, handed on or renamed. Only a computer has a `difficulty`."""

    type = "seat_changed"
    seat: Seat
    controller: Controller
    difficulty: Difficulty | None


@dataclass(frozen=True)
class TurnTimedOut(Event):
    """A seat's time ran out, so the server plays or advances for it."""

    type = "turn_timed_out"
    seat: Seat


@dataclass(frozen=True)
class SeatAway(Event):
    """A seat is played for until it returns."""

    type = "seat_away"
    seat: Seat


@dataclass(frozen=True)
class SeatReturned(Event):
    """A seat that was away plays for itself again."""

    type = "seat_returned"
    seat: Seat


@dataclass(frozen=True)
class PlayerLeft(Event):
    """A player was deleted. `seat` is null for one who had none."""

    type = "player_left"
    seat: Seat | None


@dataclass(frozen=True)
class Hurried(Event):
    """This seat gave the others that are awaited a deadline."""

    type = "hurried"
    seat: Seat
    deadline: Timestamp


@dataclass(frozen=True)
class DeadlineRenewed(Event):
    """The time ran out, or nearly, while the server could not take a move, so it starts afresh."""

    type = "deadline_renewed"
    deadline: Timestamp


@dataclass(frozen=True)
class RematchDeclined(Event):
    """A seat left a match that was over. In a rematch, a computer takes its place."""

    type = "rematch_declined"
    seat: Seat


@dataclass(frozen=True)
class Said(Event):
    """A seat said a phrase, whose text `GET /v1/phrases` gives. Nothing else has changed."""

    type = "said"
    seat: Seat
    phrase: str


ENDINGS = (MatchFinished, Abandoned)
EVENT_TYPES = {event.type: event for event in Event.__subclasses__()}
