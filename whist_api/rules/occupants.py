"""Who sits in each seat."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from whist_api.rules.reasons import Invalid
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.settings import Difficulty, Settings


class Controller(StrEnum):
    CLIENT = "client"
    COMPUTER = "computer"
    OPEN = "open"


@dataclass(frozen=True, slots=True)
class Occupant:
    name: str
    controller: Controller
    difficulty: Difficulty | None = None  # set for computers only
    away: bool = False
    reseated: bool = False
    missed_turns: int = 0

    @property
    def has_left(self) -> bool:
        """Away because the player was deleted, and not for being slow."""
        return self.away and not self.missed_turns


@dataclass(frozen=True, slots=True)
class GivenSeat:
    """A seat as a client asked for it."""

    controller: Controller | None = None
    name: str | None = None
    difficulty: Difficulty | None = None


def default_name(seat: Seat) -> str:
    return seat.capitalize()


def controllers_for(given: Mapping[Seat, GivenSeat]) -> dict[Seat, Controller]:
    controllers = {
        seat: given.get(seat, GivenSeat()).controller
        or (Controller.CLIENT if seat is Seat.SOUTH else Controller.COMPUTER)
        for seat in SEATS
    }
    if set(controllers.values()) == {Controller.COMPUTER}:
        raise Invalid("conflicting_settings", {"seats": "At least one must not be a computer."})
    return controllers


def usual_difficulty(partner: Controller, settings: Settings) -> Difficulty:
    """The setting is for opponents. A client's partner plays by the book."""
    return settings.difficulty if partner is Controller.COMPUTER else Difficulty.NORMAL


def occupant_for(
    seat: Seat, given: GivenSeat, controllers: Mapping[Seat, Controller], settings: Settings
) -> Occupant:
    name, controller = given.name or default_name(seat), controllers[seat]
    if controller is Controller.COMPUTER:
        usual = usual_difficulty(controllers[seat.partner], settings)
        return Occupant(name, controller, given.difficulty or usual)
    if given.difficulty:
        fault = f"Only a computer has a difficulty, and this seat is {controller}."
        raise Invalid("conflicting_settings", {f"seats.{seat}.difficulty": fault})
    return Occupant(name, controller)
