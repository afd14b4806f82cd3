"""Define tournaments, their entries and hands, and the webhooks about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from whist_api.core.tokens import NOBODY
from whist_api.features.accounts.models import handle_of
from whist_api.features.webhooks.models import WebhookData
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.settings import Settings
from whist_api.rules.types import Json, Millis

# What can be waited for: a round or a start, a pair's board, and any change at all.
TOURNAMENT, PAIR, REVISION = "tournament", "pair", "revision"
DAILY = "daily"  # the id of the series that every platform has


class Format(StrEnum):
    DRIVE = "drive"
    DUPLICATE = "duplicate"
    PAIRS = "pairs"


class Movement(StrEnum):
    PROGRESSIVE = "progressive"
    BALANCED = "balanced"


class Membership(Enum):
    """Says how a player stands in a tournament's series."""

    STRANGER = auto()
    MEMBER = auto()
    REMOVED = auto()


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
    progress: int = 0  # goes up as hands are dealt and scored, and as entrants say they are there
    starts_at: Millis | None = None
    scheduled: bool = False  # it is still waiting for `starts_at`
    movement: Movement = Movement.PROGRESSIVE
    late_entry: bool = False
    spectator_digest: str = NOBODY
    external_id: str | None = None
    metadata: Json | None = None
    labels: Sequence[str | None] = ()  # of the boards that were given
    # How many boards or whole rounds count. None until the close, or if release 1.0.0 closed it.
    counted_boards: int | None = None
    series_id: str | None = None
    event_number: int | None = None  # in its series. A streak is a run of these.
    count_at: Millis | None = None  # when its series may count it, or None once that has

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
        is_waiting = self.round == 0 if self.is_drive else self.scheduled
        return Status.OPEN if is_waiting else Status.RUNNING

    @property
    def revision(self) -> int:
        return self.version + self.progress

    @property
    def takes_entries(self) -> bool:
        return self.round == 0 or (self.late_entry and self.round < self.boards)

    def label_of(self, number: int) -> str:
        given = self.labels[number - 1] if self.labels else None
        return given or str(number)


class Entry(NamedTuple):
    """An entry is one person's. Each of a pair has one, and their scorecards are the same."""

    id: str
    player_id: str | None  # None once the player is deleted
    name: str | None
    withdrawn: bool
    scorecard: bytes  # the tricks of each hand that counts, in order
    match_id: str | None
    seat: Seat | None
    removed: bool = False  # it was the host who withdrew it
    away: bool = False  # a drive does not wait for this entrant
    absences: int = 0  # hands in which they chose no card
    rounds_missed: int = 0  # for which they were not entered, up to the last that seated them
    pair_id: str | None = None  # the entry whose invite this one came by
    ready_until: Millis | None = None  # while they wait for their partner

    @property
    def side_id(self) -> str:
        return self.pair_id or self.id

    @property
    def absent(self) -> bool:
        return 2 * self.absences > len(self.scorecard)

    @property
    def has_played(self) -> bool:
        return bool(self.scorecard or self.match_id)

    @property
    def last_round(self) -> int:
        """Return the latest round of a drive that is behind this entrant."""
        return len(self.scorecard) + self.rounds_missed

    @property
    def handle(self) -> str | None:
        return self.player_id and handle_of(self.player_id)


class Side(tuple[Entry, ...]):
    """A side is what has a place in the standings: one entry, or a pair's with south's first."""

    __slots__ = ()

    @property
    def id(self) -> str:
        return self[0].id

    @property
    def scorecard(self) -> bytes:
        return self[0].scorecard

    @property
    def withdrawn(self) -> bool:
        return all(entry.withdrawn for entry in self)

    @property
    def removed(self) -> bool:
        return self.withdrawn and any(entry.removed for entry in self)

    @property
    def absent(self) -> bool:
        return all(entry.absent for entry in self)

    def entry(self, entry_id: str) -> Entry:
        return next(entry for entry in self if entry.id == entry_id)

    def partner_of(self, entry: Entry) -> Entry | None:
        return next((other for other in self if other.id != entry.id), None)

    def lacks_partner(self, entry: Entry) -> bool:
        """Return True if the entry could still be paired with someone new."""
        partner = self.partner_of(entry)
        return not entry.has_played and (partner is None or partner.withdrawn or entry.withdrawn)


class TournamentHand(NamedTuple):
    match_id: str
    table_number: int
    seating: Mapping[Seat, str | None]  # entries' ids, and None for a computer
    in_play: bool = True
    tricks: Tally | None = None  # None unless it was played out
    board: int = 1  # in a drive, the round

    @property
    def has_entries(self) -> bool:
        return any(self.seating.values())


@dataclass(frozen=True)
class RoundStarted(WebhookData):
    """A drive has dealt a round."""

    type = "tournament.round_started"
    tournament_id: str
    round: int
    tables: int
    external_id: str | None


@dataclass(frozen=True)
class TournamentClosed(WebhookData):
    """A tournament has closed, so its standings are final."""

    type = "tournament.closed"
    tournament_id: str
    format: str
    external_id: str | None
