"""Seat strangers together.

Each pool, which is a preset and a key or none, has at most one table that is waiting. Opening it
and claiming a player's seat are guarded writes, so whoever loses a race just looks again.
"""

import secrets
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.idempotency import TOO_MANY_CONFLICTS, IdempotentRequest, attempts
from whist_api.core.tokens import NOBODY, new_id
from whist_api.db.database import Unavailable
from whist_api.db.writes import Write, WriteConflict, execute_writes
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.accounts.queries import lock_player_row
from whist_api.features.accounts.service import check_may_create
from whist_api.features.matches.models import Credentials, StoredMatch
from whist_api.features.matches.queries import matches, quick_tables
from whist_api.features.matches.service.access import (
    MatchAccess,
    MatchNotFound,
    Permission,
    authorize,
    load_match,
)
from whist_api.features.matches.service.create import start_matches
from whist_api.features.matches.service.seating import sit_down
from whist_api.features.matches.service.update import Change, update_match
from whist_api.rules import flow
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.settings import Preset
from whist_api.rules.setup import Setup
from whist_api.rules.table import Control
from whist_api.rules.types import Millis

TURN_SECONDS = 30
FILL_AFTER_SECONDS = 20
_ATTEMPTS = 100


class _LookAgain(Exception):
    """The table has filled, or another request has seated this player."""


def find_quick_match(
    context: Context, caller: Caller, request: IdempotentRequest, preset: Preset
) -> MatchAccess:
    assert caller.player
    check_may_create(context, caller.key_id)
    for _ in attempts(_ATTEMPTS):
        if receipt := request.find_receipt(context):
            return _seat_access(context, caller, load_match(context, receipt.subject_id))
        with suppress(_LookAgain, WriteConflict, MatchNotFound):
            return _seat_access(
                context, caller, _take_seat(context, caller.player, request, preset)
            )
    raise Unavailable(TOO_MANY_CONFLICTS)


def close_table(before: StoredMatch | None, after: StoredMatch, _now: Millis) -> list[Write]:
    """Return the write that takes a table out of its pool, once it has no seat to give."""
    was_waiting = before and before.table.hand is None and _free_seats(before)
    if was_waiting and not _free_seats(after):
        return [partial(quick_tables.delete_table, match_id=after.table.id)]
    return []


def _take_seat(
    context: Context, player: Player, request: IdempotentRequest, preset: Preset
) -> StoredMatch:
    database = context.database
    last_id = quick_tables.find_last_match(database, player.id, preset)
    last = matches.find(database, last_id) if last_id else None
    if last and _has_yet_to_play(last, player):
        database.write(*request.receipt_writes(context, last.table.id))
        return last

    def claim(tx: Connection, match_id: str) -> None:
        lock_player_row(tx, player.id)
        quick_tables.claim_seat(tx, player.id, preset, match_id, last_id)
        request.save_receipt(context, tx, match_id)

    def change(stored: StoredMatch) -> Change:
        free = _free_seats(stored)
        if not free or quick_tables.find_last_match(database, player.id, preset) != last_id:
            raise _LookAgain
        seated = sit_down(stored, secrets.choice(free), player)
        return Change(seated, [partial(claim, match_id=stored.table.id)])

    if waiting_id := quick_tables.find_table(database, player.key_id, preset):
        return update_match(context, load_match(context, waiting_id), change).stored

    empty = _new_table(context, player.key_id, preset)
    [stored], writes = start_matches(context, [sit_down(empty, secrets.choice(SEATS), player)])
    with database.transaction() as tx:
        execute_writes(tx, writes)
        quick_tables.insert_table(tx, player.key_id, preset, stored.table.id)
        claim(tx, stored.table.id)
    return stored


def _new_table(context: Context, key_id: str | None, preset: Preset) -> StoredMatch:
    match = flow.new_match(
        new_id(),
        context.now(),
        {"preset": preset, "turn_seconds": TURN_SECONDS},
        dict.fromkeys(SEATS, GivenSeat(Controller.OPEN)),
        Setup(),
        control=Control.HOST_ONLY,
        fill_after_seconds=FILL_AFTER_SECONDS,
    )
    return StoredMatch(match, Credentials(host=NOBODY, spectator=NOBODY, key_id=key_id))


def _free_seats(stored: StoredMatch) -> list[Seat]:
    """List the seats that are open, and not kept for an invited guest."""
    if stored.table.over:
        return []
    invited = stored.credentials.invites
    return [seat for seat in stored.table.seats_of(Controller.OPEN) if seat not in invited]


def _has_yet_to_play(stored: StoredMatch, player: Player) -> bool:
    # A table that has only just been dealt counts too, since the deal may have raced this.
    seat, table = stored.credentials.owners.get(player.id), stored.table
    if seat is None or table.over:
        return False
    return seat not in table.chose_a_card and not table.seats[seat].missed_turns


def _seat_access(context: Context, caller: Caller, stored: StoredMatch) -> MatchAccess:
    access = authorize(context, stored, caller.token, Permission.READ, stored.match.events)
    assert access.role.seat, "a quick table has no player as its host"
    return access._replace(permission=access.role.seat)
