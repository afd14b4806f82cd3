"""Tell an entrant what to do now: play a hand, wait for one, or stop."""

import time
from enum import StrEnum
from typing import NamedTuple

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_or_replay
from whist_api.core.tokens import new_id
from whist_api.core.waiters import Waiter
from whist_api.db.notices import Notice
from whist_api.db.receipts import Receipt
from whist_api.db.writes import WriteConflict, execute_writes
from whist_api.features.matches.service.access import load_match
from whist_api.features.matches.service.create import start_matches
from whist_api.features.tournaments.models import (
    PAIR,
    TOURNAMENT,
    Entry,
    Format,
    Side,
    Tournament,
    TournamentHand,
)
from whist_api.features.tournaments.queries import entries, hands, tournaments
from whist_api.features.tournaments.service.access import Role, TournamentAccess, open_tournament
from whist_api.features.tournaments.service.closing import is_over
from whist_api.features.tournaments.service.hands import deal_match
from whist_api.rules.seats import Seat
from whist_api.rules.types import Millis

# After asking for a board, one of a pair is taken to be at their screen for this long.
_READY_FOR: Millis = 180_000
_RENEWED_AFTER: Millis = 60_000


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
    context: Context,
    access: TournamentAccess,
    request: IdempotentRequest,
    wait: float = 0,
    passive: bool = False,
    alone: bool = False,
) -> Next:
    own = access.entry
    assert own

    def attempt() -> Next:
        latest = open_tournament(context, access.tournament.id, access.token, Role.ENTRANT)
        return _what_now(context, request, latest, passive, alone)

    def replay(receipt: Receipt) -> Next:
        return Next(NextStatus.PLAY, receipt.version, receipt.subject_id, _seat_of(own))

    def look() -> Next:
        return retry_or_replay(context, request, attempt, replay)

    step = look()
    if step.status is not NextStatus.WAIT or not wait:
        return step
    until = time.monotonic() + wait
    is_pairs = access.tournament.format is Format.PAIRS
    subject = (PAIR, own.id) if is_pairs else (TOURNAMENT, access.tournament.id)
    with context.waiters.waiting(Waiter(*subject, access.token, own.player_id)) as waiter:
        while (step := look()).status is NextStatus.WAIT and not context.waiters.closed:
            if time.monotonic() >= until or waiter.is_dropped:
                break
            waiter.sleep(0, until)
    return step


def _what_now(
    context: Context,
    request: IdempotentRequest,
    access: TournamentAccess,
    passive: bool,
    alone: bool,
) -> Next:
    tournament, entry, side = access.tournament, access.entry, access.side
    assert entry
    assert side
    if is_over(context, tournament) or entry.withdrawn:
        return Next(NextStatus.DONE)
    if entry.away and not passive:
        _note(context, tournament, entry, away=False)
    if entry.match_id:
        return _hand_in_play(context, tournament, entry)
    # One who has played a drive's last round waits for the close, so `done` means final standings.
    if tournament.is_drive or tournament.scheduled:
        return Next(NextStatus.WAIT)
    if len(entry.scorecard) == tournament.boards:
        return Next(NextStatus.DONE)
    if passive:
        return Next(NextStatus.WAIT)
    players = _ready_players(context, tournament, side, entry, alone)
    return _deal(context, request, tournament, side, players) if players else Next(NextStatus.WAIT)


def _hand_in_play(context: Context, tournament: Tournament, entry: Entry) -> Next:
    assert entry.match_id
    # One who has left a hand that others play on cannot open it any more.
    if tournament.format is not Format.DUPLICATE:
        sitting = load_match(context, entry.match_id).credentials.players
        if not entry.seat or sitting.get(entry.seat) != entry.player_id:
            return Next(NextStatus.WAIT)
    return Next(NextStatus.PLAY, entry.last_round + 1, entry.match_id, entry.seat)


def _ready_players(
    context: Context, tournament: Tournament, side: Side, entry: Entry, alone: bool
) -> list[Entry]:
    """Return who will play the next board, the caller first. Nobody means that they must wait."""
    partner, now = side.partner_of(entry), context.now()
    if tournament.format is not Format.PAIRS or (partner and partner.withdrawn):
        return [entry]
    if partner and (partner.ready_until or 0) > now:
        return [entry, partner]
    if alone:
        return [entry]
    if (entry.ready_until or 0) < now + _READY_FOR - _RENEWED_AFTER:
        _note(context, tournament, entry, ready_until=now + _READY_FOR)
        raise WriteConflict  # to look again, since the partner may have asked at the same moment
    return []


def _note(context: Context, tournament: Tournament, entry: Entry, **values: object) -> None:
    with context.database.transaction() as tx:
        tournaments.note_progress(tx, tournament.id)
        entries.edit(tx, entry.id, **values)


def _deal(
    context: Context,
    request: IdempotentRequest,
    duplicate: Tournament,
    side: Side,
    players: list[Entry],
) -> Next:
    """Deal the side's next board. It counts for both of a pair, even if only one plays."""
    caller, *partners = players
    number, match_id = len(side.scorecard) + 1, new_id()
    board = tournaments.find_board(context.database, duplicate.id, number)
    if board is None:  # the tournament has just been deleted
        raise WriteConflict
    as_read, former = side, side.partner_of(caller)
    # One who left before the first board has seen no card, and may still take another partner.
    if former and former.withdrawn and not caller.has_played:
        caller = caller._replace(pair_id=None)
        side = Side([caller])
    seated = {_seat_of(one): one for one in (caller, *partners)}
    match = deal_match(context, duplicate, match_id, board, seated)
    _, match_writes = start_matches(context, [match])
    hand = TournamentHand(match_id, 1, {_seat_of(entry): entry.id for entry in side}, board=number)
    notice = Notice(PAIR, partners[0].id) if partners else None
    with context.database.transaction(notice) as tx:
        tournaments.start_hand(tx, duplicate.id)
        if duplicate.format is Format.PAIRS and entries.read_side(tx, caller.id) != as_read:
            raise WriteConflict
        if side != as_read:
            tournaments.raise_version(tx, duplicate.id)
            for entry in as_read:
                entries.edit(tx, entry.id, pair_id=None)
        for entry in side:
            entries.seat_if_ready(tx, entry, match_id, _seat_of(entry))
        request.save_receipt(context, tx, match_id, number)
        hands.insert_hands(tx, duplicate.id, [hand])
        execute_writes(tx, match_writes)
    if notice:
        context.waiters.notify(notice)
    return Next(NextStatus.PLAY, number, match_id, _seat_of(caller))


def _seat_of(entry: Entry) -> Seat:
    return Seat.NORTH if entry.pair_id else Seat.SOUTH
