"""Load a tournament, decide who may see or run it, and open the transaction that changes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.tokens import TokenKind, digest, is_id
from whist_api.db.notices import Notice
from whist_api.features.accounts.models import Caller
from whist_api.features.accounts.service import NO_TOKEN, authenticate
from whist_api.features.tournaments.models import TOURNAMENT, Entry, Format, Tournament
from whist_api.features.tournaments.queries import entries, tournaments
from whist_api.rules.reasons import Reason, Refused


class Role(Enum):
    """Says what a route needs its caller to be in a tournament."""

    INVITED = auto()  # or any of the others
    MEMBER = auto()  # the host or an entrant
    ENTRANT = auto()
    HOST = auto()


@dataclass(frozen=True, slots=True)
class TournamentAccess:
    """Holds a token that opens a tournament, and the tournament as it was read for that token."""

    token: str
    tournament: Tournament
    is_host: bool = False
    is_key: bool = False
    entry: Entry | None = None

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
    if role is Role.HOST and not access.is_host:
        raise Refused(Reason("forbidden", variant="host"))
    if role is Role.ENTRANT and not access.entry:
        raise Refused(Reason("forbidden", variant="entrant"))
    if role is Role.MEMBER and not (access.is_host or access.entry):
        raise Refused(Reason("forbidden", variant="member"))
    return access


def is_host(tournament: Tournament, caller: Caller) -> bool:
    # A key hosts its players' tournaments too, as it does their matches.
    host_id = tournament.key_id if caller.is_key else tournament.host_player_id
    return host_id is not None and host_id == caller.owner_id


def require_format(tournament: Tournament, wanted: Format) -> None:
    if tournament.format is not wanted:
        raise Refused(Reason("wrong_format", format=wanted))


def _access(context: Context, tournament: Tournament, token: str | None) -> TournamentAccess:
    if token is None:
        raise Refused(NO_TOKEN)
    if digest(token) == tournament.invite_digest:
        return TournamentAccess(token, tournament)
    if token.startswith((TokenKind.PLAYER, TokenKind.KEY)):
        caller, entry = authenticate(context, token), None
        if caller.player:
            entry = entries.find_by_player(context.database, tournament.id, caller.player.id)
        hosts = is_host(tournament, caller)
        if hosts or entry:
            return TournamentAccess(token, tournament, hosts, caller.is_key, entry)
    raise Refused(Reason("invalid_token", variant="tournament"))
