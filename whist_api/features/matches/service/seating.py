"""Take a seat, leave it, hand it to someone else, or clear a deleted player's."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest
from whist_api.core.tokens import TokenFactory, TokenKind, digest
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.accounts.queries import lock_player_row
from whist_api.features.accounts.service import require_keys_player
from whist_api.features.matches.models import DepartureCause, StoredMatch
from whist_api.features.matches.queries import listings, matches
from whist_api.features.matches.service import kept_seats
from whist_api.features.matches.service.access import (
    EVENTS_IN_A_VIEW,
    MatchAccess,
    MatchNotFound,
    Permission,
    authorize,
    load_match,
)
from whist_api.features.matches.service.leaving import Cost, cost_of_leaving
from whist_api.features.matches.service.records import count_forfeit
from whist_api.features.matches.service.update import Change, update_match, with_events
from whist_api.rules import control, refusals, seating
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Invalid, Reason, Refused, refuse_if
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.runtime.concurrency import cooperative

MAX_FORMER_PLAYERS = 100  # each is kept in the match, and written with every card


def join_seat(
    context: Context,
    caller: Caller,
    request: IdempotentRequest,
    stored: StoredMatch,
    seat: Seat,
    invite: str | None,
    name: str | None,
) -> MatchAccess:
    """Seat the guest, and give access by the guest's new token."""

    def seat_token() -> str:
        return request.token_factory().token(TokenKind.SEAT, seat)

    def change(stored: StoredMatch) -> Change:
        if invite is None:
            kept_seats.check_kept_for(stored, seat, caller.player)
        # A used invite is kept, so that a latecomer hears that the seat is taken.
        elif stored.credentials.invites.get(seat) != digest(invite):
            raise Refused(Reason("invalid_token", variant="invite"))
        joined = sit_down(stored, seat, caller.player, name)
        seats = {**joined.credentials.seats, seat: digest(seat_token())}
        credentials = replace(joined.credentials, seats=seats).given_to(caller.device_id, [seat])
        locks = [partial(lock_player_row, player_id=caller.player.id)] if caller.player else []
        return Change(replace(joined, credentials=credentials), locks)

    updated = update_match(context, stored, change, request=request)
    return with_events(context, authorize(context, updated.stored, seat_token(), seat), updated)


def sit_down(
    stored: StoredMatch, seat: Seat, player: Player | None, name: str | None = None
) -> StoredMatch:
    """Put a guest, who may be a player, in an open seat."""
    match = seating.join(stored.match, seat, *seat_name(name, player))
    credentials = stored.credentials
    if player:
        _check_may_sit(stored, player)
        credentials = credentials.with_player(seat, player.id, stored.table.hand is not None)
    return stored.with_match(match, credentials)


def seat_name(given: str | None, player: Player | None) -> tuple[str | None, bool]:
    """Return the name to show, and whether it is an alias, which a rematch does not update."""
    if player is None:
        return given, False
    if given in (None, player.name) or player.name_locked:
        return player.name, False
    return given, True


def leave_seat(
    context: Context,
    token: str | None,
    request: IdempotentRequest,
    match_id: str,
    seat: Seat,
    only_if_waiting: bool = False,
    only_if_free: bool = False,
) -> MatchAccess:
    """Leave. The token is checked here, so that a repeat finds its receipt though it is revoked."""

    def change(stored: StoredMatch) -> Change:
        authorize(context, stored, token, seat)
        if only_if_waiting:
            refuse_if(refusals.dealt(stored.table))
        return _leaving(context, stored, seat, only_if_free)

    updated = update_match(context, load_match(context, match_id), change, request=request)
    stored, events = matches.find_with_events(
        context.database, match_id, updated.began_at, EVENTS_IN_A_VIEW
    )
    if stored is None:
        raise MatchNotFound
    return MatchAccess(token or "", Permission.READ, control.Role(), stored, events)


def give_up_seat(context: Context, stored: StoredMatch, player_id: str) -> None:
    """Leave for a player, if they still sit in the match and it is not over."""

    def change(stored: StoredMatch) -> Change:
        seat = stored.credentials.owners.get(player_id)
        return _leaving(context, stored, seat) if seat and not stored.table.over else Change(stored)

    update_match(context, stored, change)


def _leaving(
    context: Context, stored: StoredMatch, seat: Seat, only_if_free: bool = False
) -> Change:
    cost, reason = cost_of_leaving(context, stored, seat)
    if only_if_free and cost is not Cost.NOTHING:
        raise Refused(reason)
    successor = Controller.OPEN if _is_finding_players(stored) else Controller.COMPUTER
    match = seating.leave(stored.match, seat, successor)
    if stored.table.over:
        return Change(stored.with_match(match))

    cause, writes = DepartureCause.LEFT, []
    if cost is Cost.LOSS:
        cause = DepartureCause.FORFEITED
        writes.append(count_forfeit(stored, stored.credentials.players[seat]))
    credentials = stored.credentials.without_seat(seat, stored.table.hand is not None, cause)
    return Change(stored.with_match(match, credentials), writes)


def _is_finding_players(stored: StoredMatch) -> bool:
    """Return True at a quick table before its deal, where a seat goes to the next stranger."""
    return stored.is_quick and stored.table.hand is None and not stored.table.over


def reassign_seat(
    context: Context,
    access: MatchAccess,
    seat: Seat,
    controller: Controller,
    difficulty: Difficulty | None = None,
    player_id: str | None = None,
    expected_version: int | None = None,
    handle: str | None = None,
) -> tuple[MatchAccess, str | None]:
    """Give a seat to a computer or a substitute, or open it and return its new invite."""
    if access.stored.is_rated_solo:
        raise Refused(Reason("forbidden", variant="rated"))
    substitute = _find_substitute(context, access, controller, player_id)
    name, _ = seat_name(None, substitute)
    guest = kept_seats.find_guest(context, access, controller, handle) if handle else None
    has_invite = controller is Controller.OPEN and not guest
    invite = TokenFactory().token(TokenKind.INVITE) if has_invite else None

    def change(stored: StoredMatch) -> Change:
        table, is_dealt = stored.table, stored.table.hand is not None
        refuse_if(control.reseat(table, access.role, seat, controller))
        if guest and kept_seats.seat_waiting_for(stored, guest.player_id) is seat:
            return Change(stored)
        refuse_if(refusals.stale_seat(table, seat, expected_version))
        refuse_if(refusals.over(table) or refusals.too_long(table))
        match = seating.reassign(stored.match, seat, controller, difficulty, name)
        credentials = stored.credentials.without_seat(seat, is_dealt)
        if guest:
            return Change(kept_seats.keep(stored.with_match(match, credentials), seat, guest))
        if invite:
            credentials = replace(
                credentials, invites={**credentials.invites, seat: digest(invite)}
            )
        if not substitute:
            return Change(stored.with_match(match, credentials))
        if stored.credentials.players.get(seat) == substitute.id:
            return Change(stored)
        _check_may_sit(stored, substitute)
        credentials = credentials.with_player(seat, substitute.id, is_dealt)
        lock = partial(lock_player_row, player_id=substitute.id)
        return Change(stored.with_match(match, credentials), [lock])

    updated = update_match(context, access.stored, change, access)
    return with_events(context, access, updated), invite


def remove_player(context: Context, player_id: str) -> None:
    """Take a player who is being deleted out of every match."""

    def change(stored: StoredMatch) -> Change:
        if _is_finding_players(stored) and (seat := stored.credentials.owners.get(player_id)):
            return _leaving(context, stored, seat)
        credentials = stored.credentials
        seat, was_host = credentials.owners.get(player_id), credentials.is_host(player_id)
        match = seating.forget_player(stored.match, seat, was_host)
        changed = stored.with_match(match, credentials.without_player(player_id))
        # A key's labels are the platform's, and anyone else's are the player's own.
        if was_host and not credentials.key_id:
            changed = replace(changed, external_id=None, metadata=None)
        return Change(changed)

    everything = listings.Filters(limit=100, with_hidden=True)
    while page := listings.find_page(context.database, player_id, everything):
        for _, stored in cooperative(page):
            with suppress(MatchNotFound):
                update_match(context, stored, change)


def _find_substitute(
    context: Context, access: MatchAccess, controller: Controller, player_id: str | None
) -> Player | None:
    if controller is not Controller.CLIENT:
        if player_id:
            raise Invalid.field("conflicting_settings", "player_id", Reason("not_a_client"))
        return None
    if player_id is None:
        raise Invalid.field("invalid_request", "player_id", Reason("missing_field"))
    if not access.role.is_key:
        raise Refused(Reason("forbidden", variant="key"))
    return require_keys_player(context, access.owner_id, player_id)


def _check_may_sit(stored: StoredMatch, player: Player) -> None:
    if player.id in stored.credentials.players.values():
        raise Refused(Reason("already_seated"))
    if len(stored.credentials.former_players) >= MAX_FORMER_PLAYERS:
        raise Refused(Reason("match_too_long", variant="players", max=MAX_FORMER_PLAYERS))
