"""Who is calling, and what they may do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from whist_api.rules import refusals
from whist_api.rules.reasons import Json, Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.service.context import Context
from whist_api.service.tokens import Kind, digest, is_id
from whist_api.storage import keys, matches, players
from whist_api.storage.players import Player
from whist_api.storage.stored import Locks, StoredMatch

NO_SUCH_MATCH = Reason("not_found", "There is no such match.")
NO_TOKEN = Reason("invalid_token", "Send a token, as the header Authorization: Bearer <token>.")
_NOT_OF_THIS_MATCH = Reason("invalid_token", "This token does not open this match.")
_UNKNOWN_CALLER = Reason("invalid_token", "This is not a live player token or API key.")
_NOT_THE_HOST = Reason("forbidden", "Only the host may do that.")


class Need(Enum):
    ANY_TOKEN = auto()
    IN_CHARGE = auto()  # the host, or the only client seat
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
class Visit:
    """A caller let into a match, and the match as that caller last read it."""

    token: str
    need: Need | Seat
    is_host: bool
    stored: StoredMatch
    events: Sequence[Json] = ()
    has_more_events: bool = False

    @property
    def seat(self) -> Seat:
        assert isinstance(self.need, Seat)
        return self.need


def identify(context: Context, token: str | None) -> Caller:
    if token is None:
        return Caller()
    if caller := _player_or_key(context, token):
        return caller
    raise Refused(_UNKNOWN_CALLER)


def _player_or_key(context: Context, token: str) -> Caller | None:
    if token.startswith(Kind.PLAYER) and (player := players.find(context.database, digest(token))):
        return Caller(token, player, player.key_id)
    if token.startswith(Kind.KEY) and (key_id := keys.find_live(context.database, digest(token))):
        return Caller(token, None, key_id)
    return None


def load(context: Context, match_id: str) -> StoredMatch:
    stored = matches.load(context.database, match_id) if is_id(match_id) else None
    if stored is None:
        raise Refused(NO_SUCH_MATCH)
    return stored


def readings(context: Context, stored: StoredMatch) -> Iterator[StoredMatch]:
    """One for each attempt at a write: first the one in hand, then fresh ones."""
    yield stored
    while True:
        yield load(context, stored.table.id)


def visits(context: Context, visit: Visit) -> Iterator[Visit]:
    """The same for a visitor, whose token is checked against each fresh reading."""
    for stored in readings(context, visit.stored):
        yield visit if stored is visit.stored else admit(context, stored, visit.token, visit.need)


def admit(
    context: Context,
    stored: StoredMatch,
    token: str | None,
    need: Need | Seat,
    events: Sequence[Json] = (),
) -> Visit:
    """Let a token in, or refuse. `events` are those of the match that the caller is to be shown."""
    if token is None:
        raise Refused(NO_TOKEN)
    seat, is_host = _role(context, stored.locks, token)
    if isinstance(need, Seat) and seat is not need:
        raise Refused(Reason("forbidden", f"This is not {need}'s token.", {"seat": need}))
    if need is Need.HOST and not is_host:
        raise Refused(_NOT_THE_HOST)
    if need is Need.IN_CHARGE and not (is_host or (seat and seat is stored.table.only_client)):
        raise Refused(refusals.HOST_ONLY)
    has_more = bool(events) and events[-1]["version"] < stored.table.version
    return Visit(token, need, is_host, stored, events, has_more)


def _role(context: Context, locks: Locks, token: str) -> tuple[Seat | None, bool]:
    """The token's seat, and whether it is the host."""
    presented = digest(token)
    for seat, lock in locks.seats.items():
        if lock == presented:
            return seat, False
    if presented in (locks.host, locks.spectator):
        return None, presented == locks.host
    caller = _player_or_key(context, token)
    if caller and caller.owner_id and caller.owner_id in locks.owners:
        return locks.owners[caller.owner_id], locks.is_host(caller.owner_id)
    raise Refused(_NOT_OF_THIS_MATCH)
