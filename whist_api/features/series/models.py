"""Define a series, its timetable and its results."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from whist_api.features.tournaments.models import DAILY, Format
from whist_api.rules.settings import Settings
from whist_api.rules.types import Millis


class Every(StrEnum):
    DAY = "day"
    WEEK = "week"


class Slot(NamedTuple):
    """A slot is one event's place in a timetable, which keeps to the clock on the club's wall."""

    number: int  # from 1, with those that were skipped
    local_start: datetime  # with no time zone
    time_zone: str
    every: Every

    @property
    def starts_at(self) -> Millis:
        """Return the start. A time that a clock change skips or repeats takes the old offset."""
        return round(1000 * self.local_start.replace(tzinfo=ZoneInfo(self.time_zone)).timestamp())

    @property
    def ends_at(self) -> Millis:
        return self.after(1).starts_at

    def after(self, steps: int) -> "Slot":
        days = timedelta(days=steps * (7 if self.every is Every.WEEK else 1))
        return self._replace(number=self.number + steps, local_start=self.local_start + days)


@dataclass(frozen=True, slots=True)
class Series:
    id: str
    key_id: str | None
    format: Format
    boards: int
    settings: Settings
    slot: Slot  # that of the current event, or of the last
    current_tournament_id: str | None  # None once it has ended
    created_at: Millis
    name: str | None = None
    host_player_id: str | None = None
    invite_digest: str = ""
    late_entry: bool = False
    events: int | None = None
    best_of: int | None = None
    events_played: int = 0
    empty_in_a_row: int = 0
    version: int = 1  # goes up with each edit and each event

    @property
    def is_daily(self) -> bool:
        return self.id == DAILY

    @property
    def results_id(self) -> str:
        """Return the id of its results in storage. Each platform has its own daily deal."""
        return f"{DAILY} {self.key_id or ''}" if self.is_daily else self.id

    @property
    def season(self) -> str:
        """Return the daily deal's month. Any other series has one season, with no name."""
        return f"{self.slot.local_start:%Y-%m}" if self.is_daily else ""

    def later_slots(self) -> Iterator[Slot]:
        for steps in count(1):
            if self.events and self.slot.number + steps > self.events:
                return
            yield self.slot.after(steps)


class Member(NamedTuple):
    player_id: str
    name: str | None
    joined_at: Millis
    removed: bool


class Result(NamedTuple):
    """A result is what one player earned in one event."""

    results_id: str
    player_id: str
    event_number: int
    season: str
    points: float
    streak: int  # of events in a row, ending with this one


class SeasonPlace(NamedTuple):
    rank: int
    player_id: str
    name: str | None
    played: int
    points: float
