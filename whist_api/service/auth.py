"""Who is calling, and what they may do."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from whist_api.rules import refusals
from whist_api.rules.events import Event
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.service.context import Context
from whist_api.service.tokens import TokenKind, digest
from whist_api.storage import keys, players
from whist_api.storage.players import Player
from whist_api.storage.stored import Credentials, StoredMatch

NO_TOKEN = Reason("invalid_token", variant="missing")


class Permission(Enum):
    READ = auto()  # any token of the match
    MANAGE = auto()  # the host, or the only client seat
    HOST = auto()


@dataclass(frozen=True, slots=True)
class Caller:
    """Someone who is not yet at a table: a player, an API key, or anonymous."""

    token: str | None = None
    player: Player | None = None
    key_id: str | None = None  # the caller's own key, or the one that its player belongs to

    @property
    def owner_id(self) -> str | None:
        return self.player.id if self.player else self.key_id

    @property
    def is_key(self) -> bool:
        return self.key_id is not None and self.player is None


@dataclass(frozen=True, slots=True)
class MatchAccess:
    """A token that opens a match, and the match as it was read for that token."""

    token: str
    permission: Permission | Seat  # a seat stands for the right to act for it
    is_host: bool
    stored: StoredMatch
    events: Sequence[Event] = ()  # those that the caller is to be shown

    @property
    def seat(self) -> Seat:
        assert isinstance(self.permission, Seat)
        return self.permission

    @property
    def has_more_events(self) -> bool:
        return bool(self.events) and self.events[-1].version < self.stored.table.version


def authenticate(context: Context, token: str | None) -> Caller:
    if token is None:
        return Caller()
    if caller := _find_caller(context, token):
        return caller
    raise Refused(Reason("invalid_token", variant="caller"))


def authorize(
    context: Context,
    stored: StoredMatch,
    token: str | None,
    permission: Permission | Seat,
    events: Sequence[Event] = (),
) -> MatchAccess:
    if token is None:
        raise Refused(NO_TOKEN)
    seat, is_host = _role(context, stored.credentials, token)
    if isinstance(permission, Seat) and seat is not permission:
        raise Refused(Reason("forbidden", variant="seat", seat=permission))
    if permission is Permission.HOST and not is_host:
        raise Refused(Reason("forbidden", variant="host"))
    if permission is Permission.MANAGE and not (is_host or _is_only_client(stored, seat)):
        raise Refused(refusals.HOST_ONLY)
    return MatchAccess(token, permission, is_host, stored, events)


def check_may_create(context: Context, live_key_id: str | None) -> None:
    if context.config.require_key and live_key_id is None:
        raise Refused(Reason("invalid_token", variant="key_required"))


def _is_only_client(stored: StoredMatch, seat: Seat | None) -> bool:
    return seat is not None and seat is stored.table.only_client


def _find_caller(context: Context, token: str) -> Caller | None:
    database = context.database
    if token.startswith(TokenKind.PLAYER) and (player := players.find(database, digest(token))):
        return Caller(token, player, player.key_id)
    if token.startswith(TokenKind.KEY) and (key_id := keys.find_live(database, digest(token))):
        return Caller(token, None, key_id)
    return None


def _role(context: Context, credentials: Credentials, token: str) -> tuple[Seat | None, bool]:
    """The token's seat, and whether it is the host."""
    presented = digest(token)
    for seat, expected in credentials.seats.items():
        if expected == presented:
            return seat, False
    if presented in (credentials.host, credentials.spectator):
        return None, presented == credentials.host
    caller = _find_caller(context, token)
    if caller and caller.owner_id and caller.owner_id in credentials.owners:
        return credentials.owners[caller.owner_id], credentials.is_host(caller.owner_id)
    raise Refused(Reason("invalid_token", variant="match"))
