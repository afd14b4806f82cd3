"""Join a series or leave it, by a player's own choice or the host's."""

from contextlib import suppress

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_or_replay
from whist_api.core.tokens import digest
from whist_api.features.accounts.models import Player, normalize_handle
from whist_api.features.accounts.queries import lock_player_row
from whist_api.features.accounts.service.handles import find_by_handle
from whist_api.features.series.models import Member, Series
from whist_api.features.series.queries import members
from whist_api.features.series.queries import series as series_rows
from whist_api.features.series.service.access import NO_SUCH_SERIES, SeriesAccess
from whist_api.features.tournaments.models import DAILY, Membership, Tournament
from whist_api.features.tournaments.queries import entries
from whist_api.features.tournaments.service.entering import player_to_enter
from whist_api.features.tournaments.service.withdrawing import withdraw_entry
from whist_api.rules.reasons import Reason, Refused

MAX_MEMBERS = 10_000
_WRONG_INVITE = Reason("invalid_token", variant="series_invite")


def membership_of(context: Context, event: Tournament, player: Player) -> Membership:
    if event.series_id == DAILY:
        return Membership.MEMBER if event.key_id == player.key_id else Membership.STRANGER
    member = members.find(context.database, event.series_id or "", player.id)
    if member is None:
        return Membership.STRANGER
    return Membership.REMOVED if member.removed else Membership.MEMBER


def join(
    context: Context,
    access: SeriesAccess,
    request: IdempotentRequest,
    invite: str | None = None,
    player_id: str | None = None,
    handle: str | None = None,
) -> tuple[Player, bool]:
    """Make a player a member. Return the player, and whether they are new."""
    series = access.series
    if series.is_daily:
        return _player_to_add(context, access, player_id, None), False
    is_wrong = invite is not None and digest(invite) != series.invite_digest
    is_known = access.is_host or access.is_member
    if (
        is_wrong
        or not (invite or is_known)
        or not (is_known or access.caller.key_id == series.key_id)
    ):
        raise Refused(_WRONG_INVITE)
    player = _player_to_add(context, access, player_id, handle)

    def attempt() -> bool:
        with context.database.transaction() as tx:
            lock_player_row(tx, player.id)
            if series_rows.lock(tx, series.id) is None:
                raise Refused(NO_SUCH_SERIES)
            removed = members.is_removed(tx, series.id, player.id)
            if removed and not access.is_host:
                raise Refused(Reason("forbidden", variant="removed"))
            if is_new := removed is not False:
                if members.count(tx, series.id) >= MAX_MEMBERS:
                    raise Refused(Reason("series_full", max=MAX_MEMBERS))
                members.add(tx, series.id, player.id, context.now())
            if removed and series.current_tournament_id:
                entries.clear_removal(tx, series.current_tournament_id, player.id)
            request.save_receipt(context, tx, series.id, version=int(is_new))
        return is_new

    return player, retry_or_replay(context, request, attempt, lambda receipt: receipt.version == 1)


def _player_to_add(
    context: Context, access: SeriesAccess, player_id: str | None, handle: str | None
) -> Player:
    if handle is None:
        return player_to_enter(context, access.caller, access.is_host, player_id)
    if not access.is_host:
        raise Refused(Reason("forbidden", variant="host"))
    return _find_member(context, access.series, handle)


def end_membership(context: Context, access: SeriesAccess, handle: str) -> None:
    """Leave a series or, as its host, remove a member from it and from its current event."""
    series, own = access.series, access.caller.player
    if series.is_daily:
        raise Refused(Reason("forbidden", variant="daily"))
    if own and own.handle == normalize_handle(handle):
        with context.database.transaction() as tx:
            members.leave(tx, series.id, own.id)
        return
    if not access.is_host:
        raise Refused(Reason("forbidden", variant="membership"))
    player, event_id = _find_member(context, series, handle), series.current_tournament_id
    with context.database.transaction() as tx:
        members.remove(tx, series.id, player.id)
    if event_id and (entry := entries.find_by_player(context.database, event_id, player.id)):
        with suppress(Refused):  # it has closed, or gone
            withdraw_entry(context, event_id, entry.id, is_removal=True)


def _find_member(context: Context, series: Series, handle: str) -> Player:
    """Return a member, or one who was removed. Anyone else is not found, known or not."""
    for player in find_by_handle(context, handle):
        if members.find(context.database, series.id, player.id):
            return player
    raise Refused(Reason("not_found", variant="member"))


def list_members(context: Context, series: Series, start: int, limit: int) -> list[Member]:
    return members.list_members(context.database, series.id, start, limit)
