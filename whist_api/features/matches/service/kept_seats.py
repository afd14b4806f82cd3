"""Keep an open seat for one player, who takes it with their own token and no invite."""

from collections.abc import Mapping
from dataclasses import replace

from whist_api.core.context import Context
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.accounts.queries import find_players
from whist_api.features.accounts.service.handles import require_by_handle
from whist_api.features.matches.models import KeptSeat, StoredMatch
from whist_api.features.matches.service.access import MatchAccess
from whist_api.features.matches.service.update import Change, update_match
from whist_api.rules import control, events, seating
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Invalid, Reason, Refused, refuse_if
from whist_api.rules.seats import Seat

_NO_SENDER = Reason("forbidden", variant="no_sender")


def find_guests(
    context: Context,
    host: Caller,
    handles: Mapping[Seat, str],
    controllers: Mapping[Seat, Controller],
    seated: Mapping[Seat, Player],
) -> dict[Seat, KeptSeat]:
    """Find the players for whom a new match is to keep seats."""
    if handles and not host.owner_id:
        raise Refused(_NO_SENDER)
    kept, taken = {}, {player.id for player in seated.values()}
    for seat, handle in handles.items():
        field = f"seats.{seat}.handle"
        _check_open(controllers[seat], field)
        guest = require_by_handle(context, host.key_id, handle)
        if guest.id in taken:
            raise Invalid.field("conflicting_settings", field, Reason("player_seated_twice"))
        kept[seat] = KeptSeat(guest.id, guest.name)
        taken.add(guest.id)
    return kept


def find_guest(
    context: Context, access: MatchAccess, controller: Controller, handle: str
) -> KeptSeat:
    """Find the player for whom the host of a match wants to keep a seat."""
    credentials = access.stored.credentials
    refuse_if(control.host(access.stored.table, access.role))
    _check_open(controller, "handle")
    hosts = find_players(context.database, [*filter(None, [credentials.host_player_id])])
    if not (hosts or credentials.key_id):
        raise Refused(_NO_SENDER)
    guest = require_by_handle(context, hosts[0].key_id if hosts else credentials.key_id, handle)
    return KeptSeat(guest.id, guest.name)


def keep(stored: StoredMatch, seat: Seat, guest: KeptSeat) -> StoredMatch:
    """Keep an open seat for a guest, in place of any other that was kept for them."""
    credentials = stored.credentials.without_guest(guest.player_id)
    if guest.player_id in credentials.players.values():
        raise Refused(Reason("already_seated"))
    return replace(stored, credentials=replace(credentials, kept={**credentials.kept, seat: guest}))


def check_kept_for(stored: StoredMatch, seat: Seat, player: Player | None) -> None:
    """Refuse a guest who comes with no invite, unless the seat is theirs."""
    if player is None:
        raise Invalid.field("invalid_request", "invite", Reason("missing_field"))
    kept = stored.credentials.kept.get(seat)
    is_kept = kept and kept.player_id == player.id and not kept.declined
    # One who has sat down already goes on to hear that the seat is taken.
    if not is_kept and stored.credentials.players.get(seat) != player.id:
        raise Refused(Reason("forbidden", variant="not_kept"))


def seat_waiting_for(stored: StoredMatch, player_id: str) -> Seat | None:
    """Return the seat that is kept for a player, if they can still take it."""
    for seat, kept in stored.credentials.kept.items():
        is_open = stored.table.seats[seat].controller is Controller.OPEN and not stored.table.over
        if kept.player_id == player_id and is_open and not kept.declined:
            return seat
    return None


def decline(context: Context, stored: StoredMatch, player_id: str) -> None:
    """Turn a seat down. It stays open, for the host to give to someone else."""

    def change(stored: StoredMatch) -> Change:
        if (seat := seat_waiting_for(stored, player_id)) is None:
            return Change(stored)
        match = seating.reassign(stored.match, seat, Controller.OPEN, None)
        declined = stored.credentials.kept[seat]._replace(declined=True)
        return Change(keep(stored.with_match(match), seat, declined))

    update_match(context, stored, change)


def rename(context: Context, stored: StoredMatch, guest: Player) -> None:
    """Show a guest's new name on the seat that a live table keeps for them."""

    def change(stored: StoredMatch) -> Change:
        if stored.table.over:
            return Change(stored)
        for seat in stored.table.seats_of(Controller.OPEN):
            kept = stored.credentials.kept.get(seat)
            if kept and kept.player_id == guest.id and kept.name != guest.name:
                event = events.SeatChanged(seat, Controller.OPEN, None)
                changed = stored.with_match(stored.match.changed(stored.table, event))
                return Change(keep(changed, seat, kept._replace(name=guest.name)))
        return Change(stored)

    update_match(context, stored, change)


def release(context: Context, stored: StoredMatch, player_id: str) -> None:
    """Remove every trace of a guest who is being deleted."""

    def change(stored: StoredMatch) -> Change:
        credentials = stored.credentials.without_guest(player_id)
        if credentials == stored.credentials:
            return Change(stored)
        match = stored.match.changed(stored.table, events.PlayerLeft(None))
        return Change(stored.with_match(match, credentials))

    update_match(context, stored, change)


def _check_open(controller: Controller, field: str) -> None:
    if controller is not Controller.OPEN:
        raise Invalid.field("conflicting_settings", field, Reason("not_open"))
