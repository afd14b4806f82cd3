"""Load a match, and decide what a token may do in it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from whist_api.core.context import Context
from whist_api.core.tokens import digest, is_id
from whist_api.features.accounts.service import NO_TOKEN, find_caller
from whist_api.features.accounts.service.devices import check_holder
from whist_api.features.matches.models import HOST, Credentials, StoredMatch
from whist_api.features.matches.queries import matches
from whist_api.rules import control
from whist_api.rules.control import Role
from whist_api.rules.events import Event
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Reason, Refused, refuse_if
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.seats import Seat

EVENTS_IN_A_VIEW = 500


class MatchNotFound(Refused):
    def __init__(self) -> None:
        super().__init__(Reason("not_found", variant="match"))


class Permission(Enum):
    PREVIEW = auto()  # any token of the match, or an unused invite
    READ = auto()  # any token of the match
    PAUSE = auto()
    ABANDON = auto()
    RESTART = auto()
    DELETE = auto()
    RESEAT = auto()


_RULES = {
    Permission.PAUSE: control.pause,
    Permission.ABANDON: control.abandon,
    Permission.RESTART: control.restart,
    Permission.DELETE: control.delete,
    Permission.RESEAT: control.reseat_any,
}


class MatchAccess(NamedTuple):
    """Holds a token that opens a match, and the match as it was read for that token."""

    token: str
    permission: Permission | Seat  # a seat stands for the right to act for it
    role: Role
    stored: StoredMatch
    events: Sequence[Event] = ()  # those that the caller is to be shown
    owner_id: str | None = None  # the player or key whose token it is

    @property
    def seat(self) -> Seat:
        assert isinstance(self.permission, Seat)
        return self.permission

    @property
    def has_more_events(self) -> bool:
        return bool(self.events) and self.events[-1].version < self.stored.table.version


def load_match(context: Context, match_id: str) -> StoredMatch:
    stored = matches.find(context.database, match_id) if is_id(match_id) else None
    if stored is None:
        raise MatchNotFound
    return stored


def reload_with_events(
    context: Context, access: MatchAccess, after: int, limit: int = EVENTS_IN_A_VIEW
) -> MatchAccess:
    """Read the match again with its events past `after`, if the token still opens it."""
    match_id = access.stored.table.id
    stored, events = matches.find_with_events(context.database, match_id, after, limit)
    if stored is None:
        raise MatchNotFound
    return authorize(context, stored, access.token, access.permission, events)


def list_scored_hands(context: Context, access: MatchAccess) -> list[ScoredHand]:
    return matches.list_hands(context.database, access.stored.table.id)


def get_scored_hand(context: Context, access: MatchAccess, number: int) -> ScoredHand:
    scored = matches.find_hand(context.database, access.stored.table.id, number)
    if scored is None:
        raise Refused(Reason("not_found", variant="hand", number=number))
    return scored


def authorize(
    context: Context,
    stored: StoredMatch,
    token: str | None,
    permission: Permission | Seat,
    events: Sequence[Event] = (),
) -> MatchAccess:
    if token is None:
        raise Refused(NO_TOKEN)
    if permission is Permission.PREVIEW and _is_unused_invite(stored, token):
        return MatchAccess(token, permission, Role(), stored, events)
    role, owner_id = _find_role(context, stored, token)
    if isinstance(permission, Seat):
        if role.seat is not permission:
            why = _departure_param(stored.credentials, owner_id)
            raise Refused(Reason("forbidden", variant="seat", seat=permission, **why))
    elif permission in _RULES:
        refuse_if(_RULES[permission](stored.table, role))
    return MatchAccess(token, permission, role, stored, events, owner_id)


def _is_unused_invite(stored: StoredMatch, token: str) -> bool:
    invites = stored.credentials.invites
    return digest(token) in [invites.get(seat) for seat in stored.table.seats_of(Controller.OPEN)]


def _find_role(context: Context, stored: StoredMatch, token: str) -> tuple[Role, str | None]:
    """Return the token's role in the match, and the id of the player or key whose token it is."""
    presented, credentials = digest(token), stored.credentials
    for seat, expected in credentials.seats.items():
        if expected == presented:
            player_id, device_id = credentials.players.get(seat), credentials.devices.get(seat)
            # A suspended player has no seat at a live table, so most cards need no check.
            if player_id and (device_id or stored.table.over):
                check_holder(context, player_id, device_id)
            return Role(seat), player_id
    if presented == credentials.spectator:
        return Role(), None
    owners = credentials.owners
    if presented == credentials.host:
        if player_id := credentials.host_player_id:
            check_holder(context, player_id, credentials.devices.get(HOST))
        own_seat = owners.get(player_id or "", credentials.host_seat)
        return Role(is_host=True, own_seat=own_seat), player_id
    caller = find_caller(context, token)
    if caller and caller.owner_id and caller.owner_id in owners:
        own_seat, is_host = owners[caller.owner_id], credentials.is_host(caller.owner_id)
        return Role(own_seat, is_host, caller.is_key, own_seat), caller.owner_id
    if caller and any(may(context, stored, caller) for may in context.registry.match_spectators):
        return Role(), caller.owner_id
    why = _departure_param(credentials, caller.owner_id if caller else None)
    raise Refused(Reason("invalid_token", variant="match", **why))


def _departure_param(credentials: Credentials, owner_id: str | None) -> dict[str, str]:
    """Tell a player who once had a seat what became of it."""
    departure = credentials.departure_of(owner_id) if owner_id else None
    return {"departure": departure.cause} if departure else {}
