"""Starting the successor of a match."""

from dataclasses import replace

from whist_api.rules import hosting
from whist_api.rules.occupants import Controller, default_name
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.service.auth import MatchAccess, check_may_create
from whist_api.service.context import Context
from whist_api.service.idempotency import IdempotentRequest
from whist_api.service.matches.create import read_from_start, start_match
from whist_api.service.matches.seating import seat_name
from whist_api.service.matches.update import Change, update_match
from whist_api.service.tokens import new_id
from whist_api.storage import keys, matches, players
from whist_api.storage.stored import StoredMatch


def restart_match(context: Context, access: MatchAccess, request: IdempotentRequest) -> MatchAccess:
    """The successor of a match, made now unless it already has one."""

    def change(stored: StoredMatch) -> Change:
        if stored.table.next_match_id:
            if matches.find(context.database, stored.table.next_match_id) is None:
                raise Refused(Reason("not_found", variant="successor"))
            return Change(stored)
        key_id = stored.credentials.key_id
        check_may_create(context, key_id if keys.is_live(context.database, key_id) else None)

        names = _present_names(context, stored)
        ended, successor = hosting.restart(
            stored.match, new_id(), context.now(), names, asked_by=access.role.seat
        )
        credentials = replace(stored.credentials, former_players={}, substitutes=frozenset())
        for seat in successor.table.seats_of(Controller.COMPUTER):
            credentials = credentials.without_seat(seat, is_dealt=False)
        _, writes = start_match(context, stored.with_match(successor, credentials))
        return Change(stored.with_match(ended), writes)

    ended = update_match(context, access.stored, change, access, request).stored.table
    assert ended.next_match_id
    return read_from_start(context, ended.next_match_id, access.token)


def _present_names(context: Context, stored: StoredMatch) -> dict[Seat, str]:
    seats = {player_id: seat for seat, player_id in stored.credentials.players.items()}
    names = {}
    for player in players.find_by_ids(context.database, seats):
        seat = seats[player.id]
        if not stored.table.seats[seat].has_alias:
            names[seat] = seat_name(None, player)[0] or default_name(seat)
    return names
