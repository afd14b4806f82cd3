"""Define the webhooks about matches. A type's docstring is its description in the contract."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from whist_api.features.matches.models import NamedSeats
from whist_api.rules.scoring import Outcome
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.table import Phase
from whist_api.rules.types import Timestamp


class Receiver(NamedTuple):
    url: str
    secrets: tuple[str, ...]  # the current one, and during a rotation the old one
    slowdowns: int  # how many times in a row it has been overloaded
    turn_notice_after: int


class Webhook(NamedTuple):
    """Holds a queued webhook, and where it is to go."""

    id: str
    key_id: str
    body: str
    attempts: int
    receiver: Receiver


@dataclass(frozen=True)
class WebhookData:
    type: ClassVar[str]


@dataclass(frozen=True)
class AboutAMatch(WebhookData):
    match_id: str
    external_id: str | None
    version: int
    phase: Phase


@dataclass(frozen=True)
class SeatMustAct(AboutAMatch):
    """A client seat has to play or advance. `people` is how many are seated at its table."""

    type = "seat.must_act"
    seat: Seat
    player_id: str | None
    deadline: Timestamp | None
    people: int
    player_external_id: str | None


@dataclass(frozen=True)
class MatchEnded(AboutAMatch):
    """The match is finished, or was abandoned and has no `outcome`."""

    type = "match.ended"
    score: Tally
    outcome: Outcome | None
    previous_match_id: str | None
    ended_at: Timestamp | None
    prearranged: bool
    seats: NamedSeats


@dataclass(frozen=True)
class MatchPaused(AboutAMatch):
    """Everyone is away, so the match has paused."""

    type = "match.paused"
