"""Enter a tournament, alone or as someone's partner."""

from typing import NamedTuple

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_or_replay
from whist_api.core.tokens import TokenKind, digest, is_id, new_id
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.accounts.queries import find_players, lock_player_row
from whist_api.features.accounts.service import require_keys_player
from whist_api.features.tournaments.models import DAILY, Entry, Format, Membership, Side, Tournament
from whist_api.features.tournaments.queries import entries, tournaments
from whist_api.features.tournaments.service.access import (
    is_host,
    is_in_series,
    load_tournament,
    membership,
)
from whist_api.features.tournaments.service.closing import is_over
from whist_api.rules.reasons import Invalid, Reason, Refused

MAX_ENTRANTS = {Format.DRIVE: 400, Format.DUPLICATE: 10_000, Format.PAIRS: 10_000}
MAX_IN_THE_DAILY_DEAL = 100_000
NO_SUCH_ENTRY = Reason("not_found", variant="entry")
_REMOVED = Reason("forbidden", variant="removed")
_WRONG_INVITE = Reason("invalid_token", variant="tournament_invite")


class Entered(NamedTuple):
    entry: Entry
    side: Side
    is_new: bool
    partner_invite: str | None


class _Welcome(NamedTuple):
    """Says on whose word a player is entering."""

    is_invited: bool
    by_host: bool = False
    inviter: Entry | None = None  # whose partner they are to be


def enter(
    context: Context,
    caller: Caller,
    request: IdempotentRequest,
    tournament: Tournament,
    invite: str | None = None,
    player_id: str | None = None,
) -> Entered:
    inviter = None
    if invite is not None and digest(invite) != tournament.invite_digest:
        inviter = entries.find(
            context.database, tournament.id, partner_invite_digest=digest(invite)
        )
        if inviter is None:
            raise Refused(_WRONG_INVITE)
    if tournament.series_id and caller.key_id != tournament.key_id:
        raise Refused(_WRONG_INVITE)
    by_host = is_host(tournament, caller)
    is_invited = invite is not None or by_host or is_in_series(context, tournament, caller)
    player = player_to_enter(context, caller, by_host, player_id)
    if not by_host and membership(context, tournament, player) is Membership.REMOVED:
        raise Refused(_REMOVED)
    return _enter(context, request, tournament, player, _Welcome(is_invited, by_host, inviter))


def readmit(
    context: Context, request: IdempotentRequest, tournament: Tournament, entry_id: str
) -> None:
    """Enter again those of an entry whom the host removed. One who withdrew chose to."""
    database = context.database
    entry = entries.find(database, tournament.id, id=entry_id) if is_id(entry_id) else None
    if entry is None:
        raise Refused(NO_SUCH_ENTRY)
    side = entries.find_side(database, tournament, entry)
    welcome = _Welcome(is_invited=True, by_host=True, inviter=entry)
    removed = [one.player_id for one in side if one.player_id and one.removed]
    players = find_players(database, removed)
    for player in players:
        # A request has one receipt, which says that all of it was done.
        asked = request if player is players[-1] else IdempotentRequest()
        _enter(context, asked, tournament, player, welcome)


def _enter(
    context: Context,
    request: IdempotentRequest,
    tournament: Tournament,
    player: Player,
    welcome: _Welcome,
) -> Entered:
    database, inviter = context.database, welcome.inviter
    gives_invite = tournament.format is Format.PAIRS and inviter is None

    def partner_invite() -> str:
        return request.token_factory().token(TokenKind.INVITE, "partner")

    def attempt() -> bool:
        latest = load_tournament(context, tournament.id)
        entry = entries.find_by_player(database, tournament.id, player.id)
        is_out = entry is None or entry.withdrawn
        joins = inviter if inviter and not (entry and entry.side_id == inviter.side_id) else None
        if is_out or joins:
            _check_may_enter(context, latest, entry, welcome)
        # Whoever comes back has the same entry, and so cannot play a board twice.
        entry_id = entry.id if entry else new_id()
        with database.transaction() as tx:
            if is_out:
                lock_player_row(tx, player.id)
                tournaments.admit(tx, tournament.id, _limit(latest))
            if entry is None:
                entries.insert_entry(tx, tournament.id, entry_id, player.id, context.now())
            if joins:
                _pair(tx, tournament.id, entry_id, joins.id)
            if entry and entry.withdrawn:
                entries.reinstate(tx, entry)
            if gives_invite:
                entries.edit(tx, entry_id, partner_invite_digest=digest(partner_invite()))
            is_new = is_out or joins is not None
            request.save_receipt(context, tx, entry_id, version=int(is_new))
        return is_new

    is_new = retry_or_replay(context, request, attempt, lambda receipt: receipt.version == 1)
    entry = entries.find_by_player(database, tournament.id, player.id)
    if entry is None:  # the player or the tournament has just been deleted
        raise Refused(NO_SUCH_ENTRY)
    side = entries.find_side(database, tournament, entry)
    may_invite = gives_invite and side.lacks_partner(entry)
    return Entered(entry, side, is_new, partner_invite() if may_invite else None)


def _pair(tx: Connection, tournament_id: str, entry_id: str, inviter_id: str) -> None:
    """Make a pair of two entries, and part each from any partner that it has lost."""
    tournaments.raise_version(tx, tournament_id)
    own, theirs = entries.read_side(tx, entry_id), entries.read_side(tx, inviter_id)
    inviter = theirs.entry(inviter_id)
    if inviter.withdrawn or not theirs.lacks_partner(inviter):
        raise Refused(Reason("pair_complete"))
    if not own.lacks_partner(own.entry(entry_id)):
        raise Refused(Reason("already_paired"))
    for entry in (*own, *theirs):
        entries.edit(tx, entry.id, pair_id=inviter.id if entry.id == entry_id else None)


def player_to_enter(
    context: Context, caller: Caller, by_host: bool, player_id: str | None
) -> Player:
    """Return the calling player, or the one whom a key that is the host has named."""
    if caller.player and player_id in (None, caller.player.id):
        return caller.player
    if not (caller.is_key and by_host):
        raise Refused(Reason("forbidden", variant="host_key"))
    if player_id is None:
        raise Invalid.field("invalid_request", "player_id", Reason("missing_field"))
    return require_keys_player(context, caller.key_id, player_id)


def _check_may_enter(
    context: Context, tournament: Tournament, entry: Entry | None, welcome: _Welcome
) -> None:
    if entry and entry.removed and not welcome.by_host:
        raise Refused(_REMOVED)
    if not welcome.is_invited:
        raise Refused(_WRONG_INVITE)
    if is_over(context, tournament):
        raise Refused(Reason("tournament_closed"))
    if not tournament.takes_entries:
        raise Refused(Reason("entries_closed"))
    if (entry is None or entry.withdrawn) and tournament.entrants >= _limit(tournament):
        raise Refused(Reason("tournament_full", max=_limit(tournament)))


def _limit(tournament: Tournament) -> int:
    return (
        MAX_IN_THE_DAILY_DEAL if tournament.series_id == DAILY else MAX_ENTRANTS[tournament.format]
    )
