"""Enter a tournament, or withdraw from it."""

from contextlib import suppress
from typing import NamedTuple

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_on_conflict, retry_or_replay
from whist_api.core.tokens import digest, is_id, new_id
from whist_api.db.receipts import Receipt
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.accounts.queries import lock_player_row
from whist_api.features.accounts.service import require_keys_player
from whist_api.features.matches.service.access import MatchNotFound, load_match
from whist_api.features.matches.service.seating import give_up_seat
from whist_api.features.tournaments.models import Format, Tournament
from whist_api.features.tournaments.queries import entries, tournaments
from whist_api.features.tournaments.service.access import (
    TournamentAccess,
    changing,
    is_host,
    load_tournament,
)
from whist_api.features.tournaments.service.closing import is_over
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.runtime.concurrency import cooperative

MAX_ENTRANTS = {Format.DRIVE: 400, Format.DUPLICATE: 10_000}
_NO_SUCH_ENTRY = Reason("not_found", variant="entry")
_WRONG_INVITE = Reason("invalid_token", variant="tournament_invite")


class Entered(NamedTuple):
    entry_id: str
    player: Player
    is_new: bool


def enter(
    context: Context,
    caller: Caller,
    request: IdempotentRequest,
    tournament: Tournament,
    invite: str | None,
    player_id: str | None,
) -> Entered:
    database, tournament_id = context.database, tournament.id
    if invite is not None and digest(invite) != tournament.invite_digest:
        raise Refused(_WRONG_INVITE)
    is_invited = invite is not None or is_host(tournament, caller)
    player = _player_to_enter(context, caller, tournament, player_id)

    def attempt() -> Entered:
        latest = load_tournament(context, tournament_id)
        entry = entries.find_by_player(database, tournament_id, player.id)
        if entry and not entry.withdrawn:
            with database.transaction() as tx:
                request.save_receipt(context, tx, entry.id)
            return Entered(entry.id, player, is_new=False)
        if not is_invited:
            raise Refused(_WRONG_INVITE)
        _check_may_enter(context, latest)
        # Whoever comes back has the same entry, and so cannot play a board twice.
        entry_id = entry.id if entry else new_id()
        with database.transaction() as tx:
            lock_player_row(tx, player.id)
            tournaments.admit(tx, tournament_id, MAX_ENTRANTS[latest.format])
            if entry:
                entries.reinstate(tx, entry_id)
            else:
                entries.insert_entry(tx, tournament_id, entry_id, player.id, context.now())
            request.save_receipt(context, tx, entry_id, version=1)
        return Entered(entry_id, player, is_new=True)

    def replay(receipt: Receipt) -> Entered:
        return Entered(receipt.subject_id, player, is_new=receipt.version == 1)

    return retry_or_replay(context, request, attempt, replay)


def withdraw(context: Context, access: TournamentAccess, entry_id: str) -> None:
    if not access.is_host and not (access.entry and access.entry.id == entry_id):
        raise Refused(Reason("forbidden", variant="entry"))
    if not is_id(entry_id):
        raise Refused(_NO_SUCH_ENTRY)
    _withdraw(context, access.tournament.id, entry_id)


def withdraw_player(context: Context, player_id: str) -> None:
    """Withdraw a player from every tournament that is still going on."""
    for tournament_id, entry_id in cooperative(entries.list_of_player(context.database, player_id)):
        with suppress(Refused):  # it has closed, or gone
            _withdraw(context, tournament_id, entry_id)


def _withdraw(context: Context, tournament_id: str, entry_id: str) -> None:
    def attempt() -> None:
        tournament = load_tournament(context, tournament_id)
        entry = entries.find(context.database, tournament_id, entry_id)
        if entry is None:
            raise Refused(_NO_SUCH_ENTRY)
        if entry.withdrawn:
            return
        if tournament.closed:
            raise Refused(Reason("tournament_closed"))
        with changing(context, tournament) as tx:
            tournaments.release(tx, tournament_id)
            # In a duplicate the hand counts, or withdrawing would wipe out a bad one.
            entries.withdraw(tx, entry_id, scores_hand_in_play=not tournament.is_drive)

    retry_on_conflict(attempt)
    # No hand can be dealt to the entry now. If this step is lost, a repeat takes it.
    entry = entries.find(context.database, tournament_id, entry_id)
    if entry and entry.withdrawn and entry.match_id and entry.player_id:
        with suppress(MatchNotFound):
            give_up_seat(context, load_match(context, entry.match_id), entry.player_id)


def _player_to_enter(
    context: Context, caller: Caller, tournament: Tournament, player_id: str | None
) -> Player:
    if caller.player and player_id in (None, caller.player.id):
        return caller.player
    if not (caller.is_key and is_host(tournament, caller)):
        raise Refused(Reason("forbidden", variant="host_key"))
    if player_id is None:
        raise Invalid.field("invalid_request", "player_id", Reason("missing_field"))
    return require_keys_player(context, caller.key_id, player_id)


def _check_may_enter(context: Context, tournament: Tournament) -> None:
    if is_over(context, tournament):
        raise Refused(Reason("tournament_closed"))
    if tournament.round:
        raise Refused(Reason("entries_closed"))
    limit = MAX_ENTRANTS[tournament.format]
    if tournament.entrants >= limit:
        raise Refused(Reason("tournament_full", max=limit))
