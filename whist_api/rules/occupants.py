"""Describe who sits in each seat, and fill in the defaults for a new occupant."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from whist_api.rules.reasons import Invalid, Reason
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
    player_deleted: bool = False  # so a restart does not wait for this seat
    has_alias: bool = False  # the name was given for this seat, and is not its player's own
    declined_rematch: bool = False
    changed_at: int = 0  # the version at which someone last came, went, was away or returned


@dataclass(frozen=True, slots=True)
class GivenSeat:
    """This holds a seat's options as a client sent them, before defaults are applied."""

    controller: Controller | None = None
    name: str | None = None
    difficulty: Difficulty | None = None
    has_alias: bool = False


def default_name(seat: Seat) -> str:
    return seat.capitalize()


def controllers_for(given: Mapping[Seat, GivenSeat]) -> dict[Seat, Controller]:
    controllers = {
        seat: given.get(seat, GivenSeat()).controller
        or (Controller.CLIENT if seat is Seat.SOUTH else Controller.COMPUTER)
        for seat in SEATS
    }
    if set(controllers.values()) == {Controller.COMPUTER}:
        raise Invalid.field("conflicting_settings", "seats", Reason("all_computers"))
    return controllers


def default_difficulty(partner: Controller, settings: Settings) -> Difficulty:
    """Return the match's difficulty, or Normal for a computer whose partner is not a computer."""
    return settings.difficulty if partner is Controller.COMPUTER else Difficulty.NORMAL


def occupant_for(
    seat: Seat, given: GivenSeat, controllers: Mapping[Seat, Controller], settings: Settings
) -> Occupant:
    name, controller = given.name or default_name(seat), controllers[seat]
    if controller is Controller.COMPUTER:
        default = default_difficulty(controllers[seat.partner], settings)
        return Occupant(name, controller, given.difficulty or default)
    if given.difficulty:
        reason = Reason("not_a_computer", controller=controller)
        raise Invalid.field("conflicting_settings", f"seats.{seat}.difficulty", reason)
    return Occupant(name, controller, has_alias=given.has_alias)
