"""Tell an entrant what to do now: play a hand, wait for one, or stop."""

import time
from enum import StrEnum
from typing import NamedTuple

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_or_replay
from whist_api.core.tokens import new_id
from whist_api.core.waiters import Waiter
from whist_api.db.receipts import Receipt
from whist_api.db.writes import execute_writes
from whist_api.features.matches.service.access import load_match
from whist_api.features.matches.service.create import start_matches
from whist_api.features.tournaments.models import TOURNAMENT, Entry, Tournament, TournamentHand
from whist_api.features.tournaments.queries import entries, hands, tournaments
from whist_api.features.tournaments.service.access import Role, TournamentAccess, open_tournament
from whist_api.features.tournaments.service.closing import is_over
from whist_api.features.tournaments.service.hands import deal_match
from whist_api.rules.seats import Seat


class NextStatus(StrEnum):
    PLAY = "play"
    WAIT = "wait"
    DONE = "done"


class Next(NamedTuple):
    status: NextStatus
    board: int | None = None
    match_id: str | None = None
    seat: Seat | None = None


def next_hand(
    context: Context, access: TournamentAccess, request: IdempotentRequest, wait: float
) -> Next:
    def look() -> Next:
        latest = open_tournament(context, access.tournament.id, access.token, Role.ENTRANT)
        tournament, entry = latest.tournament, latest.entry
        assert entry
        if is_over(context, tournament) or entry.withdrawn:
            return Next(NextStatus.DONE)
        if tournament.is_drive:
            return _in_a_drive(context, tournament, entry)
        return _in_a_duplicate(context, request, tournament, entry)

    def replay(receipt: Receipt) -> Next:
        return Next(NextStatus.PLAY, receipt.version, receipt.subject_id, Seat.SOUTH)

    step = retry_or_replay(context, request, look, replay)
    if step.status is not NextStatus.WAIT or not wait:
        return step
    until = time.monotonic() + wait
    player_id = access.entry.player_id if access.entry else None
    waiter = Waiter(TOURNAMENT, access.tournament.id, access.token, player_id)
    with context.waiters.waiting(waiter):
        while (step := look()).status is NextStatus.WAIT and not context.waiters.closed:
            if time.monotonic() >= until or waiter.is_dropped:
                break
            waiter.sleep(0, until)
    return step


def _in_a_drive(context: Context, drive: Tournament, entry: Entry) -> Next:
    # One who has played the last round waits for the close, so `done` means final standings.
    if entry.match_id and entry.seat:
        # One who has left the hand cannot open it any more.
        sitting = load_match(context, entry.match_id).credentials.players
        if sitting.get(entry.seat) == entry.player_id:
            return Next(NextStatus.PLAY, len(entry.scorecard) + 1, entry.match_id, entry.seat)
    return Next(NextStatus.WAIT)


def _in_a_duplicate(
    context: Context, request: IdempotentRequest, duplicate: Tournament, entry: Entry
) -> Next:
    number = len(entry.scorecard) + 1
    if entry.match_id:
        return Next(NextStatus.PLAY, number, entry.match_id, Seat.SOUTH)
    board = tournaments.find_board(context.database, duplicate.id, number)
    if board is None:
        return Next(NextStatus.DONE)
    match_id = new_id()
    match = deal_match(context, duplicate, match_id, board, {Seat.SOUTH: entry})
    _, match_writes = start_matches(context, [match])
    hand = TournamentHand(match_id, 1, {Seat.SOUTH: entry.id})
    with context.database.transaction() as tx:
        tournaments.start_hand(tx, duplicate.id)
        entries.seat_if_ready(tx, entry, match_id, Seat.SOUTH)
        request.save_receipt(context, tx, match_id, number)
        hands.insert_hands(tx, duplicate.id, number, [hand])
        execute_writes(tx, match_writes)
    return Next(NextStatus.PLAY, number, match_id, Seat.SOUTH)
