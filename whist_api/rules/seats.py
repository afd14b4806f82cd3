"""Define the seats, the teams, and a tally that holds a number for each team."""

from dataclasses import dataclass
from enum import StrEnum


class Team(StrEnum):
    NORTH_SOUTH = "north_south"
    EAST_WEST = "east_west"


class Seat(StrEnum):
    SOUTH = "south"
    WEST = "west"
    NORTH = "north"
    EAST = "east"

    def after(self, steps: int) -> "Seat":
        """Return the seat `steps` places clockwise from this one."""
        return CLOCKWISE_FROM[self][steps % 4]

    @property
    def left(self) -> "Seat":
        return CLOCKWISE_FROM[self][1]

    @property
    def partner(self) -> "Seat":
        return CLOCKWISE_FROM[self][2]

    @property
    def opponents(self) -> tuple["Seat", ...]:
        return CLOCKWISE_FROM[self][1::2]

    @property
    def team(self) -> Team:
        return _TEAMS[self]


SEATS = tuple(Seat)
CLOCKWISE_FROM = {seat: SEATS[index:] + SEATS[:index] for index, seat in enumerate(SEATS)}
_TEAMS = dict(zip(SEATS, 2 * tuple(Team), strict=True))


@dataclass(frozen=True, slots=True)
class Tally:
    north_south: int = 0
    east_west: int = 0

    def __getitem__(self, team: Team) -> int:
        return self.north_south if team is Team.NORTH_SOUTH else self.east_west

    def plus(self, team: Team, count: int) -> "Tally":
        if team is Team.NORTH_SOUTH:
            return Tally(self.north_south + count, self.east_west)
        return Tally(self.north_south, self.east_west + count)

    @property
    def leader(self) -> Team | None:
        """Return the team that has more, or None if they are level."""
        if self.north_south == self.east_west:
            return None
        return max(Team, key=self.__getitem__)

    def team_at(self, target: int) -> Team | None:
        """Return the team that has reached `target`, if there is one."""
        return next((team for team in Team if self[team] >= target), None)
