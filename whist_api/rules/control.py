"""Check who may manage a match. Each function returns the reason to refuse, or None to allow."""

from typing import NamedTuple

from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import Seat
from whist_api.rules.table import Control, Table

_NOT_THE_HOST = Reason("forbidden", variant="host")
_NOT_ALONE = Reason("forbidden", variant="shared_table")
_HOST_ONLY = Reason("forbidden", variant="host_only")
_ORGANISED = Reason("forbidden", variant="organised")
_PEOPLE_PLAYING = Reason("forbidden", variant="people_playing")


class Role(NamedTuple):
    """A role says what the caller's token is entitled to in a match."""

    seat: Seat | None = None  # the one that it acts for
    is_host: bool = False
    is_key: bool = False
    own_seat: Seat | None = None  # where a host sits, even if this token does not open the seat

    @property
    def sits_at(self) -> Seat | None:
        return self.seat or self.own_seat


def pause(table: Table, role: Role) -> Reason | None:
    """Return the reason that the caller may not pause or resume, if there is one."""
    if role.is_host:
        return host(table, role)
    if role.seat and table.control is Control.SHARED:
        return None
    return _unless_alone(table, role)


def abandon(table: Table, role: Role) -> Reason | None:
    return delete(table, role) if role.is_host else _unless_alone(table, role)


def restart(table: Table, role: Role) -> Reason | None:
    if table.over and role.seat and table.control is Control.SHARED:
        return None
    return abandon(table, role)


def delete(table: Table, role: Role) -> Reason | None:
    return host(table, role) or _protects_others(table, role)


def host(table: Table, role: Role) -> Reason | None:
    if table.organiser_id:
        return _ORGANISED
    return None if role.is_host else _NOT_THE_HOST


def reseat_any(table: Table, role: Role) -> Reason | None:
    """Return the reason that the caller may not reassign any seat at all, if there is one."""
    return None if role.seat and table.control is Control.SHARED else host(table, role)


def reseat(table: Table, role: Role, seat: Seat, to: Controller) -> Reason | None:
    """Return the reason that the caller may not reassign `seat`, if there is one."""
    if not role.is_host:
        fills_it = table.seats[seat].controller is Controller.OPEN and to is Controller.COMPUTER
        return reseat_any(table, role) if fills_it else _NOT_THE_HOST
    if seat in table.present and seat is not role.own_seat:
        return _protects_others(table, role)
    return None


def _unless_alone(table: Table, role: Role) -> Reason | None:
    if table.control is Control.HOST_ONLY:
        return _HOST_ONLY
    return None if role.seat and role.seat is table.only_client else _NOT_ALONE


def _protects_others(table: Table, role: Role) -> Reason | None:
    if table.control is not Control.SHARED or role.is_key or table.hand is None or table.over:
        return None
    return _PEOPLE_PLAYING if any(seat is not role.own_seat for seat in table.people) else None
