"""Load a tournament, decide who may see or run it, and open the transaction that changes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.tokens import TokenKind, digest, is_id
from whist_api.db.notices import Notice
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.accounts.service import NO_TOKEN, authenticate
from whist_api.features.matches.models import StoredMatch
from whist_api.features.tournaments.models import (
    DAILY,
    TOURNAMENT,
    Entry,
    Format,
    Membership,
    Side,
    Tournament,
)
from whist_api.features.tournaments.queries import entries, tournaments
from whist_api.rules.reasons import Reason, Refused


class Role(Enum):
    """Says what a route needs its caller to be in a tournament."""

    INVITED = auto()  # or any of the others
    READER = auto()  # the host, an entrant, a member of its series or the notice board
    MEMBER = auto()  # the host or an entrant
    ENTRANT = auto()
    HOST = auto()
    DIRECTOR = auto()  # the host, of any tournament but the daily deal


class Hosted(Protocol):
    """Describes a tournament or a series by who made it."""

    @property
    def key_id(self) -> str | None: ...

    @property
    def host_player_id(self) -> str | None: ...


@dataclass(frozen=True, slots=True)
class TournamentAccess:
    """Holds a token that opens a tournament, and the tournament as it was read for that token."""

    token: str
    tournament: Tournament
    is_host: bool = False
    is_key: bool = False
    entry: Entry | None = None
    side: Side | None = None  # the entry's
    is_only_invited: bool = False
    owner_id: str | None = None  # the player or key whose token it is

    @property
    def sees_tricks(self) -> bool:
        """Return True unless others' tricks would tell the caller of a board still to be played."""
        return self.tournament.is_drive or self.has_seen(self.tournament.boards)

    def is_own(self, side: Side) -> bool:
        return self.side is not None and self.side.id == side.id

    def has_seen(self, board: int) -> bool:
        """Return True if the caller may see a duplicate's board. A player who hosts may play it."""
        has_finished = self.entry is not None and len(self.entry.scorecard) >= board
        return has_finished or self.is_key or self.tournament.closed


def load_tournament(context: Context, tournament_id: str) -> Tournament:
    found = tournaments.find(context.database, tournament_id) if is_id(tournament_id) else None
    if found is None or found.deleted:
        raise Refused(Reason("not_found", variant="tournament"))
    return found


@contextmanager
def changing(context: Context, tournament: Tournament) -> Iterator[Connection]:
    """Open a transaction whose commit wakes the entrants who are waiting for their next hand."""
    notice = Notice(TOURNAMENT, tournament.id, tournament.version + 1)
    with context.database.transaction(notice) as tx:
        yield tx
    context.waiters.notify(notice)


def open_tournament(
    context: Context, tournament_id: str, token: str | None, role: Role
) -> TournamentAccess:
    access = _access(context, load_tournament(context, tournament_id), token)
    if role in (Role.HOST, Role.DIRECTOR) and not access.is_host:
        raise Refused(Reason("forbidden", variant="host"))
    if role is Role.DIRECTOR and access.tournament.series_id == DAILY:
        raise Refused(Reason("forbidden", variant="daily"))
    if role is Role.ENTRANT and not access.entry:
        raise Refused(Reason("forbidden", variant="entrant"))
    if role is Role.READER and access.is_only_invited:
        raise Refused(Reason("forbidden", variant="member"))
    if role is Role.MEMBER and not (access.is_host or access.entry):
        raise Refused(Reason("forbidden", variant="member"))
    return access


def is_host(hosted: Hosted, caller: Caller) -> bool:
    # A key hosts its players' tournaments and series too, as it does their matches.
    host_id = hosted.key_id if caller.is_key else hosted.host_player_id
    return host_id is not None and host_id == caller.owner_id


def is_in_series(context: Context, tournament: Tournament, caller: Caller) -> bool:
    """Return True if the caller is a member of the tournament's series, and so needs no invite."""
    player = caller.player
    return player is not None and membership(context, tournament, player) is Membership.MEMBER


def membership(context: Context, tournament: Tournament, player: Player) -> Membership:
    finders = context.registry.series_members if tournament.series_id else ()
    return next((find(context, tournament, player) for find in finders), Membership.STRANGER)


def hosts_the_drive(context: Context, stored: StoredMatch, caller: Caller) -> bool:
    """Return True if a drive of the caller's dealt the match. A duplicate's would show a board."""
    organiser_id = stored.table.organiser_id
    tournament = tournaments.find(context.database, organiser_id) if organiser_id else None
    return tournament is not None and tournament.is_drive and is_host(tournament, caller)


def require_boards(tournament: Tournament) -> None:
    if tournament.is_drive:
        raise Refused(Reason("wrong_format", format=Format.DUPLICATE))


def access_of(
    context: Context, tournament: Tournament, caller: Caller, entry: Entry | None
) -> TournamentAccess:
    side = entry and entries.find_side(context.database, tournament, entry)
    return TournamentAccess(
        caller.token or "",
        tournament,
        is_host(tournament, caller),
        caller.is_key,
        entry=side.entry(entry.id) if side and entry else None,
        side=side,
        owner_id=caller.owner_id,
    )


def _access(context: Context, tournament: Tournament, token: str | None) -> TournamentAccess:
    if token is None:
        raise Refused(NO_TOKEN)
    database, presented = context.database, digest(token)
    if token.startswith((TokenKind.PLAYER, TokenKind.KEY)):
        caller, entry = authenticate(context, token), None
        if caller.player:
            entry = entries.find_by_player(database, tournament.id, caller.player.id)
        if entry or is_host(tournament, caller) or is_in_series(context, tournament, caller):
            return access_of(context, tournament, caller, entry)
    elif presented == tournament.spectator_digest:
        return TournamentAccess(token, tournament)
    elif _is_invite(context, tournament, presented):
        return TournamentAccess(token, tournament, is_only_invited=True)
    raise Refused(Reason("invalid_token", variant="tournament"))


def _is_invite(context: Context, tournament: Tournament, presented: str) -> bool:
    inviter = entries.find(context.database, tournament.id, partner_invite_digest=presented)
    return presented == tournament.invite_digest or inviter is not None
