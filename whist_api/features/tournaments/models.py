"""Define tournaments, their entries and hands, and the webhooks about them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from whist_api.features.accounts.models import handle_of
from whist_api.features.webhooks.models import WebhookData
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.settings import Settings
from whist_api.rules.types import Millis

TOURNAMENT = "tournament"  # the kind of its notices


class Format(StrEnum):
    DRIVE = "drive"
    DUPLICATE = "duplicate"


class Status(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Tournament:
    id: str
    name: str | None
    format: Format
    boards: int
    settings: Settings  # those of each of its hands
    prearranged: bool
    invite_digest: str
    host_player_id: str | None
    key_id: str | None
    created_at: Millis
    closes_at: Millis
    closed_at: Millis | None = None
    deleted: bool = False  # only the background job still sees it
    version: int = 1  # goes up with each entry, withdrawal, round and close
    round: int = 0
    entrants: int = 0
    hands_in_play: int = 0

    @property
    def is_drive(self) -> bool:
        return self.format is Format.DRIVE

    @property
    def closed(self) -> bool:
        return self.closed_at is not None

    @property
    def status(self) -> Status:
        if self.closed:
            return Status.CLOSED
        return Status.OPEN if self.is_drive and self.round == 0 else Status.RUNNING


class Entry(NamedTuple):
    id: str
    player_id: str | None  # None once the player is deleted
    name: str | None
    withdrawn: bool
    scorecard: bytes  # the tricks of each hand that counts, in order
    match_id: str | None
    seat: Seat | None

    @property
    def handle(self) -> str | None:
        return self.player_id and handle_of(self.player_id)


class TournamentHand(NamedTuple):
    match_id: str
    table_number: int
    seating: Mapping[Seat, str | None]  # entries' ids, and None for a computer
    in_play: bool = True
    tricks: Tally | None = None  # None unless it was played out


@dataclass(frozen=True)
class RoundStarted(WebhookData):
    """A drive has dealt a round."""

    type = "tournament.round_started"
    tournament_id: str
    round: int
    tables: int


@dataclass(frozen=True)
class TournamentClosed(WebhookData):
    """A tournament has closed, so its standings are final."""

    type = "tournament.closed"
    tournament_id: str
    format: str
