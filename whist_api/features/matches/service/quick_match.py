"""Seat strangers together.

A worker seats a pool's players in batches: all who asked while the last batch was being stored. So
a crowd costs one write for each table, and only workers can race. Opening a table and claiming a
player's seat are guarded writes, and whoever loses a race goes into the next batch.
"""

import secrets
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from operator import attrgetter
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.idempotency import TOO_MANY_CONFLICTS, IdempotentRequest, attempts
from whist_api.core.tokens import NOBODY, new_id
from whist_api.db.database import Unavailable
from whist_api.db.writes import Write, WriteConflict
from whist_api.features.accounts.models import Caller, Player, PlayerDeleted, PlayerSuspended
from whist_api.features.accounts.queries import lock_player_row
from whist_api.features.accounts.service import check_may_create, require_player
from whist_api.features.matches.models import Credentials, StoredMatch
from whist_api.features.matches.queries import quick_tables
from whist_api.features.matches.queries.quick_tables import Pool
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
from whist_api.runtime.concurrency import cooperative

TURN_SECONDS = 30
FILL_AFTER_SECONDS = 20
_ATTEMPTS = 100


class _TableChanged(Exception):
    """A waiting table is no longer as it was when its newcomers were chosen."""


@dataclass
class _Asker:
    player: Player
    request: IdempotentRequest
    last_match_id: str | None = None
    # The player's table, or None if they must ask again.
    table: Future[StoredMatch | None] = field(default_factory=Future)


@dataclass
class _Party:
    """Gathers the newcomers for one table."""

    waiting: StoredMatch | None  # None for a table that they will open
    player_ids: set[str]  # theirs, and those of the players who already sit there
    room: int
    number: int | None = None  # in the pool, for a table that is or will be waiting
    newcomers: list[_Asker] = field(default_factory=list)


class _Line:
    def __init__(self) -> None:
        self.askers: deque[_Asker] = deque()
        self.lock = threading.Lock()


class _Lobby:
    """Holds this worker's line for each pool. The request at its head seats all who are in it."""

    def __init__(self) -> None:
        self._lines: WeakValueDictionary[Pool, _Line] = WeakValueDictionary()

    def ask(self, context: Context, pool: Pool, asker: _Asker) -> StoredMatch | None:
        line = self._lines.setdefault(pool, _Line())
        line.askers.append(asker)
        with line.lock:
            if not asker.table.done():
                batch = [line.askers.popleft() for _ in range(len(line.askers))]
                try:
                    _seat_batch(context, pool, batch)
                except Exception as error:
                    for other in _unanswered(batch):
                        other.table.set_exception(error)
                for other in _unanswered(batch):
                    other.table.set_result(None)
        return asker.table.result()


def find_quick_match(
    context: Context, caller: Caller, request: IdempotentRequest, preset: Preset
) -> MatchAccess:
    assert caller.player
    check_may_create(context, caller.key_id)
    player = caller.player
    for attempt in attempts(_ATTEMPTS):
        if attempt > 0:  # this player's deletion or suspension may be what undid the last try
            player = require_player(context, caller.token)
        if receipt := request.find_receipt(context):
            return _seat_access(context, caller, load_match(context, receipt.subject_id))
        pool, asker = Pool(player.key_id, preset, player.bot), _Asker(player, request)
        if stored := context.instance(_Lobby).ask(context, pool, asker):
            return _seat_access(context, caller, stored)
    raise Unavailable(TOO_MANY_CONFLICTS)


def close_table(before: StoredMatch | None, after: StoredMatch, _now: Millis) -> list[Write]:
    """Return the write that takes a table out of its pool, once it has no seat to give."""
    was_waiting = before and before.table.hand is None and _free_seats(before)
    if was_waiting and not _free_seats(after):
        return [partial(quick_tables.delete_table, match_id=after.table.id)]
    return []


def _unanswered(batch: Iterable[_Asker]) -> list[_Asker]:
    return [asker for asker in batch if not asker.table.done()]


def _seat_batch(context: Context, pool: Pool, batch: Sequence[_Asker]) -> None:
    """Give each asker a table, except those who lose a race or are in the batch twice."""
    # The tables are read first, so that a player who is seen at one is also seen to have a seat.
    tables = quick_tables.find_tables(context.database, pool)
    askers = {asker.player.id: asker for asker in batch}
    last_seats = quick_tables.find_last_seats(context.database, askers, pool.preset)
    for player_id, (match_id, last) in last_seats.items():
        askers[player_id].last_match_id = match_id
        if last and _has_yet_to_play(last, askers[player_id].player):
            asker = askers.pop(player_id)
            with suppress(WriteConflict):
                context.database.write(*asker.request.receipt_writes(context, match_id))
                asker.table.set_result(last)

    for party in cooperative(_form_parties(context, tables, askers)):
        with suppress(_TableChanged, WriteConflict, MatchNotFound, PlayerDeleted, PlayerSuspended):
            stored = _seat_party(context, pool, party)
            for asker in party.newcomers:
                asker.table.set_result(stored)


def _form_parties(
    context: Context, tables: dict[int, StoredMatch], askers: dict[str, _Asker]
) -> list[_Party]:
    """Put each asker at the oldest table that has room, and nobody whom they must not meet."""
    parties = [
        _Party(stored, {*stored.credentials.players.values()}, len(_free_seats(stored)), number)
        for number, stored in sorted(tables.items(), key=lambda item: item[1].table.created_at)
    ]
    to_avoid = _whom_to_avoid(context, {*askers}.union(*(party.player_ids for party in parties)))
    for player_id, asker in cooperative(askers.items()):
        with_room = filter(attrgetter("room"), parties)
        party = next((one for one in with_room if not one.player_ids & to_avoid[player_id]), None)
        if party is None:
            parties.append(party := _Party(None, set(), len(SEATS)))
        party.newcomers.append(asker)
        party.player_ids.add(player_id)
        party.room -= 1

    still_waiting = [party for party in parties if party.room]
    taken = {party.number for party in still_waiting}
    unused = (number for number in count() if number not in taken)
    for party in still_waiting:
        if party.waiting is None:
            party.number = next(unused)
    return [party for party in parties if party.newcomers]


def _whom_to_avoid(context: Context, player_ids: set[str]) -> dict[str, set[str]]:
    to_avoid = {player_id: {player_id} for player_id in player_ids}  # nobody takes two seats
    for find_pairs in context.registry.kept_apart:
        for one, other in find_pairs(context.database, player_ids):
            to_avoid[one].add(other)
            to_avoid[other].add(one)
    return to_avoid


def _seat_party(context: Context, pool: Pool, party: _Party) -> StoredMatch:
    seated = party.waiting or _new_table(context, pool)
    for asker in party.newcomers:
        seated = sit_down(seated, secrets.choice(_free_seats(seated)), asker.player)
    match_id = seated.table.id

    def claim(tx: Connection) -> None:
        # In order of id, so that two tables of the same players cannot deadlock.
        for asker in sorted(party.newcomers, key=attrgetter("player.id")):
            player_id = asker.player.id
            lock_player_row(tx, player_id)
            quick_tables.claim_seat(tx, player_id, pool.preset, match_id, asker.last_match_id)
            asker.request.save_receipt(context, tx, match_id)

    def change(stored: StoredMatch) -> Change:
        if stored is not party.waiting:
            raise _TableChanged
        return Change(seated, [claim])

    if party.waiting:
        return update_match(context, party.waiting, change).stored
    [stored], writes = start_matches(context, [seated])
    if party.number is not None:
        writes.append(
            partial(quick_tables.insert_table, pool=pool, number=party.number, match_id=match_id)
        )
    context.database.write(*writes, claim)
    return stored


def _new_table(context: Context, pool: Pool) -> StoredMatch:
    match = flow.new_match(
        new_id(),
        context.now(),
        {"preset": pool.preset, "turn_seconds": TURN_SECONDS},
        dict.fromkeys(SEATS, GivenSeat(Controller.OPEN)),
        Setup(),
        control=Control.HOST_ONLY,
        fill_after_seconds=FILL_AFTER_SECONDS,
        rated=True,
    )
    return StoredMatch(match, Credentials(host=NOBODY, spectator=NOBODY, key_id=pool.key_id))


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
