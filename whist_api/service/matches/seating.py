"""Taking an open seat, handing a seat to someone else, and clearing a deleted player's."""

from dataclasses import replace

from whist_api.rules import seating
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.service.auth import Caller, MatchAccess, authorize
from whist_api.service.context import Context
from whist_api.service.idempotency import IdempotentRequest
from whist_api.service.matches.update import Change, update_match, with_events
from whist_api.service.tokens import TokenFactory, TokenKind, digest
from whist_api.storage.stored import StoredMatch


def join_seat(
    context: Context,
    caller: Caller,
    request: IdempotentRequest,
    stored: StoredMatch,
    seat: Seat,
    invite: str,
    name: str | None,
) -> MatchAccess:
    """Seat the guest, and give access by the guest's new token."""
    player = caller.player

    def seat_token() -> str:
        return request.token_factory().token(TokenKind.SEAT, seat)

    def change(stored: StoredMatch) -> Change:
        credentials = stored.credentials
        # A used invite is kept, so that a latecomer hears that the seat is taken.
        if credentials.invites.get(seat) != digest(invite):
            raise Refused(Reason("invalid_token", variant="invite"))
        match = seating.join(stored.match, seat, name or (player.name if player else None))
        credentials = replace(credentials, seats={**credentials.seats, seat: digest(seat_token())})
        if player:
            if player.id in credentials.players.values():
                raise Refused(Reason("already_seated"))
            credentials = replace(credentials, players={**credentials.players, seat: player.id})
        return Change(match, credentials)

    updated = update_match(context, stored, change, request=request)
    return with_events(context, authorize(context, updated.stored, seat_token(), seat), updated)


def reassign_seat(
    context: Context,
    access: MatchAccess,
    seat: Seat,
    controller: Controller,
    difficulty: Difficulty | None,
) -> tuple[MatchAccess, str | None]:
    """Give a seat to a computer, or open it. Gives the new invite, if there is one."""
    invite = TokenFactory().token(TokenKind.INVITE) if controller is Controller.OPEN else None

    def change(stored: StoredMatch) -> Change:
        match = seating.reassign(stored.match, seat, controller, difficulty)
        credentials = stored.credentials.without_seat(seat)
        if invite:
            credentials = replace(
                credentials, invites={**credentials.invites, seat: digest(invite)}
            )
        return Change(match, credentials)

    updated = update_match(context, access.stored, change, access)
    return with_events(context, access, updated), invite


def remove_player(context: Context, stored: StoredMatch, player_id: str) -> None:
    def change(stored: StoredMatch) -> Change:
        credentials = stored.credentials
        seat, was_host = credentials.owners.get(player_id), credentials.is_host(player_id)
        match = seating.leave(stored.match, seat, was_host)
        return Change(match, credentials.without_player(player_id))

    update_match(context, stored, change)
