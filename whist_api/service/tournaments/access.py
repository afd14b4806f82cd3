"""Who may see a tournament, and who may run it."""

from dataclasses import dataclass
from enum import Enum, auto

from whist_api.rules.reasons import Reason, Refused
from whist_api.service.auth import NO_TOKEN, Caller, authenticate
from whist_api.service.context import Context
from whist_api.service.tokens import TokenKind, digest, is_id
from whist_api.storage import entries, tournaments
from whist_api.storage.entries import Entry
from whist_api.storage.tournaments import Format, Tournament


class Part(Enum):
    """What a route needs its caller to be in a tournament."""

    INVITED = auto()  # or any of the others
    MEMBER = auto()  # the host or an entrant
    ENTRANT = auto()
    HOST = auto()


@dataclass(frozen=True, slots=True)
class TournamentAccess:
    """A token that opens a tournament, and the tournament as it was read for that token."""

    token: str
    tournament: Tournament
    is_host: bool = False
    is_key: bool = False
    entry: Entry | None = None

    def has_seen(self, board: int) -> bool:
        """Whether the caller may be shown a duplicate's board. A host that is a player may play."""
        has_finished = self.entry is not None and len(self.entry.scorecard) >= board
        return has_finished or self.is_key or self.tournament.closed


def load_tournament(context: Context, tournament_id: str) -> Tournament:
    found = tournaments.find(context.database, tournament_id) if is_id(tournament_id) else None
    if found is None or found.deleted:
        raise Refused(Reason("not_found", variant="tournament"))
    return found


def open_tournament(
    context: Context, tournament_id: str, token: str | None, part: Part
) -> TournamentAccess:
    access = _access(context, load_tournament(context, tournament_id), token)
    if part is Part.HOST and not access.is_host:
        raise Refused(Reason("forbidden", variant="host"))
    if part is Part.ENTRANT and not access.entry:
        raise Refused(Reason("forbidden", variant="entrant"))
    if part is Part.MEMBER and not (access.is_host or access.entry):
        raise Refused(Reason("forbidden", variant="member"))
    return access


def is_host(tournament: Tournament, caller: Caller) -> bool:
    """A key hosts its players' tournaments too, as it does their matches."""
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
