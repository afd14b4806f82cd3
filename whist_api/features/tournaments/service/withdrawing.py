"""Take an entrant out of a tournament, by their own choice or the host's."""

from contextlib import suppress

from whist_api.core.context import Context
from whist_api.core.idempotency import retry_on_conflict
from whist_api.core.tokens import is_id
from whist_api.features.matches.service.access import MatchNotFound, load_match
from whist_api.features.matches.service.seating import give_up_seat
from whist_api.features.tournaments.models import Tournament
from whist_api.features.tournaments.queries import entries, tournaments
from whist_api.features.tournaments.service.access import (
    TournamentAccess,
    changing,
    load_tournament,
)
from whist_api.features.tournaments.service.closing import abandon_match
from whist_api.features.tournaments.service.entering import NO_SUCH_ENTRY
from whist_api.rules.reasons import Reason, Refused
from whist_api.runtime.concurrency import cooperative


def withdraw(context: Context, access: TournamentAccess, entry_id: str) -> None:
    """Withdraw the caller from their own entry or pair, or as the host, remove another."""
    database, tournament = context.database, access.tournament
    if access.entry and access.entry.side_id == entry_id:
        withdraw_entry(context, tournament.id, access.entry.id)
        return
    if not access.is_host:
        raise Refused(Reason("forbidden", variant="entry"))
    entry = entries.find(database, tournament.id, id=entry_id) if is_id(entry_id) else None
    if entry is None:
        raise Refused(NO_SUCH_ENTRY)
    side = entries.find_side(database, tournament, entry)
    # One who has left a pair that plays on is no part of its removal, or of its return.
    for member in [one for one in side if one.removed or not one.withdrawn] or side:
        withdraw_entry(context, tournament.id, member.id, is_removal=True)


def withdraw_player(context: Context, player_id: str) -> None:
    """Withdraw a player from every tournament that is still going on."""
    for tournament_id, entry_id in cooperative(entries.list_of_player(context.database, player_id)):
        with suppress(Refused):  # it has closed, or gone
            withdraw_entry(context, tournament_id, entry_id)


def withdraw_entry(
    context: Context, tournament_id: str, entry_id: str, is_removal: bool = False
) -> None:
    def attempt() -> Tournament:
        tournament = load_tournament(context, tournament_id)
        entry = entries.find(context.database, tournament_id, id=entry_id)
        if entry is None:
            raise Refused(NO_SUCH_ENTRY)
        if entry.withdrawn and (entry.removed or not is_removal or tournament.closed):
            return tournament
        if tournament.closed:
            raise Refused(Reason("tournament_closed"))
        with changing(context, tournament) as tx:
            if not entry.withdrawn:
                tournaments.release(tx, tournament_id)
                # In a duplicate the hand counts, or withdrawing would wipe out a bad one.
                entries.withdraw(tx, entry_id, scores_hand_in_play=not tournament.is_drive)
            if is_removal:
                tournaments.raise_version(tx, tournament_id)
                entries.mark_removed(tx, entry_id)
        return tournament

    _leave_hand(context, retry_on_conflict(attempt), entry_id)


def _leave_hand(context: Context, tournament: Tournament, entry_id: str) -> None:
    """Take a withdrawn entrant from their table. If this step is lost, a repeat takes it."""
    entry = entries.find(context.database, tournament.id, id=entry_id)
    if not (entry and entry.withdrawn and entry.match_id and entry.player_id):
        return
    if not entries.is_anyone_seated(context.database, entry.match_id):
        abandon_match(context, entry.match_id)  # it would be played out for nobody
        return
    with suppress(MatchNotFound):
        give_up_seat(context, load_match(context, entry.match_id), entry.player_id)
