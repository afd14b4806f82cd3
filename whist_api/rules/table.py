"""A table holds everything about a match that all four seats know."""

from collections.abc import Mapping
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from whist_api.rules.cards import Card
from whist_api.rules.hand import Hand
from whist_api.rules.occupants import Controller, Occupant
from whist_api.rules.scoring import Outcome, Result
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.settings import Difficulty, Settings
from whist_api.rules.trick import Trick
from whist_api.rules.types import Millis


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    TRICK_COMPLETE = "trick_complete"
    HAND_COMPLETE = "hand_complete"
    FINISHED = "finished"
    ABANDONED = "abandoned"


STOPS = frozenset({Phase.TRICK_COMPLETE, Phase.HAND_COMPLETE})
_CONTROLLER = attrgetter("controller")


class Pause(StrEnum):
    REQUESTED = "requested"
    EVERYONE_AWAY = "everyone_away"


class Control(StrEnum):
    STANDARD = "standard"
    SHARED = "shared"
    HOST_ONLY = "host_only"


class FormerName(NamedTuple):
    seat: Seat
    last_hand: int  # the last that was scored under this name
    name: str | None  # None once it is forgotten


class Lesson(NamedTuple):
    """A lesson plays a scored hand again, from one seat's turn in one trick."""

    match_id: str
    hand_number: int
    seat: Seat
    trick_number: int
    tricks: int  # that the seat's team took the first time


class Table(NamedTuple):
    """This is a tuple because each play copies it several times, and a dataclass copies slowly."""

    id: str
    created_at: Millis
    settings: Settings
    seats: Mapping[Seat, Occupant]
    prearranged: bool
    score: Tally
    games: Tally = Tally()
    version: int = 0
    # The version at which the cards on the table, or the phase, last changed.
    last_move_version: int = 0
    game_number: int = 1
    hand_number: int = 1
    hand: Hand | None = None
    advanced: frozenset[Seat] = frozenset()
    # The seats that chose their own card in this trick, each with the deadline that it had.
    own_plays: Mapping[Seat, Millis | None] = {}  # never changed in place
    deadline: Millis | None = None
    pause: Pause | None = None
    last_result: Result | None = None
    outcome: Outcome | None = None
    abandoned: bool = False
    next_match_id: str | None = None
    previous_match_id: str | None = None
    ended_at: Millis | None = None
    control: Control = Control.STANDARD
    fill_after_seconds: int | None = None
    hurried_by: Seat | None = None  # who set the deadline, and so is not under it
    hurry_left: Millis | None = None  # what was left of the hurried turn when a pause stopped it
    clock_starts_at: Millis | None = None  # until then, the players read the last hand's score
    paused_by: Seat | None = None
    restarted_by: Seat | None = None  # who asked for this match, if it is a rematch
    # For players' records: the seats whose first occupant chose a card, and the level of each
    # occupant who was replaced after the first deal, which is None for a person.
    chose_a_card: frozenset[Seat] = frozenset()
    replaced: frozenset[tuple[Seat, Difficulty | None]] = frozenset()
    former_names: tuple[FormerName, ...] = ()  # the oldest first
    # The tournament that dealt the match, if any. It alone manages it, and takes the result.
    organiser_id: str | None = None
    plays_on: bool = False  # with nobody there, computers finish it
    rated: bool = False
    # In a rated match, the cards of this hand that people chose, and that no computer or clock did.
    chosen_cards: tuple[Card, ...] = ()
    lesson: Lesson | None = None

    @property
    def phase(self) -> Phase:
        if self.abandoned:
            return Phase.ABANDONED
        if self.outcome:
            return Phase.FINISHED
        if self.hand is None or self.has_open_seat:
            return Phase.WAITING
        if self.hand.trick is None:
            return Phase.HAND_COMPLETE
        return Phase.TRICK_COMPLETE if self.hand.trick.complete else Phase.PLAYING

    @property
    def over(self) -> bool:
        return self.abandoned or self.outcome is not None

    @property
    def halted(self) -> bool:
        """Return True if no card can be played and no turn's clock runs."""
        return self.over or self.pause is not None or self.has_open_seat

    @property
    def has_open_seat(self) -> bool:
        return Controller.OPEN in map(_CONTROLLER, self.seats.values())

    @property
    def trick(self) -> Trick:
        """Return the trick on the table. The caller must know that there is one."""
        assert self.hand
        assert self.hand.trick
        return self.hand.trick

    @property
    def to_play(self) -> Seat | None:
        return self.trick.to_play if self.phase is Phase.PLAYING else None

    @property
    def present(self) -> list[Seat]:
        """Return the client seats that are not away."""
        return [seat for seat in self.seats_of(Controller.CLIENT) if not self.seats[seat].away]

    @property
    def people(self) -> list[Seat]:
        """Return the client seats, away or not, except those of deleted players."""
        clients = self.seats_of(Controller.CLIENT)
        return [seat for seat in clients if not self.seats[seat].player_deleted]

    @property
    def under_deadline(self) -> list[Seat]:
        return [seat for seat in self.waiting_for if seat is not self.hurried_by]

    @property
    def waiting_for(self) -> list[Seat]:
        """Return the seats that must play, advance or be filled before the match can go on."""
        if self.over or self.pause:
            return []
        phase = self.phase
        if phase is Phase.WAITING:
            return self.seats_of(Controller.OPEN)
        if phase in STOPS:
            return [seat for seat in self.present if seat not in self.advanced]
        return [seat] if (seat := self.to_play) else []

    @property
    def only_client(self) -> Seat | None:
        """Return the seat that is not a computer, if there is exactly one."""
        people = [seat for seat, occupant in self.seats.items() if not occupant.difficulty]
        return people[0] if len(people) == 1 else None

    def seats_of(self, controller: Controller) -> list[Seat]:
        return [seat for seat, occupant in self.seats.items() if occupant.controller is controller]

    def names_in_hand(self, number: int) -> dict[Seat, str | None]:
        """Return each seat's name at the time that hand `number` was scored."""
        names = {seat: occupant.name for seat, occupant in self.seats.items()}
        newest_first = reversed(self.former_names)
        return names | {old.seat: old.name for old in newest_first if old.last_hand >= number}

    def with_occupant(self, seat: Seat, occupant: Occupant) -> "Table":
        return self._replace(seats={**self.seats, seat: occupant})
