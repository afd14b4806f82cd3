"""Deal a tournament's matches, and take their results."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.tokens import NOBODY, new_id
from whist_api.db.writes import Write, execute_writes
from whist_api.features.matches.models import Credentials, StoredMatch
from whist_api.features.matches.service.create import start_matches
from whist_api.features.tournaments.models import Entry, RoundStarted, Tournament, TournamentHand
from whist_api.features.tournaments.queries import entries, hands, tournaments
from whist_api.features.tournaments.service import movement
from whist_api.features.tournaments.service.access import changing
from whist_api.features.tournaments.service.boards import drive_board
from whist_api.features.tournaments.service.movement import Seating
from whist_api.features.webhooks.service.outbox import webhook_writes
from whist_api.rules import flow
from whist_api.rules.dealing import shuffled
from whist_api.rules.occupants import Controller, GivenSeat, occupant_for
from whist_api.rules.seats import SEATS, Seat, Tally, Team
from whist_api.rules.setup import Stock, StockedDeal
from whist_api.rules.table import Control, Table
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative


def start_round(context: Context, drive: Tournament, receipt: Sequence[Write] = ()) -> None:
    """Deal every table of a round at once, or raise WriteConflict if the drive has changed."""
    playing = {
        entry.id: entry
        for entry in entries.list_entries(context.database, drive.id)
        if entry.player_id and not entry.withdrawn
    }
    number, seatings = drive.round + 1, _seatings(context, drive, playing)
    tables = [TournamentHand(new_id(), *table) for table in enumerate(seatings, start=1)]
    dealt = []
    for table in cooperative(tables):
        seated = {seat: playing[entry_id] for seat, entry_id in table.seating.items() if entry_id}
        board = drive_board(number, drive.settings.trump)
        dealt.append(deal_match(context, drive, table.match_id, board, seated))
    _, match_writes = start_matches(context, dealt)
    news = [RoundStarted(drive.id, number, len(tables))]

    with changing(context, drive) as tx:
        tournaments.start_round(tx, drive, len(tables))
        execute_writes(tx, receipt)
        # A table of computers ends as it is dealt, so the seating comes before any match.
        hands.insert_hands(tx, drive.id, number, tables)
        entries.seat_round(tx, tables)
        execute_writes(tx, [*match_writes, *webhook_writes(drive.key_id, news, context.now())])


def _seatings(context: Context, drive: Tournament, playing: Collection[str]) -> list[Seating]:
    if drive.round == 0:
        return movement.first_round(shuffled([*playing], None, "seats"))
    played = hands.list_round(context.database, drive.id, drive.round)
    # A hand that the operator abandoned has no winners, but somebody must still move.
    winners = [(hand.tricks and hand.tricks.leader) or Team.NORTH_SOUTH for hand in played]
    moved = movement.next_round([hand.seating for hand in played], winners)
    return movement.with_only(moved, playing)


def deal_match(
    context: Context,
    tournament: Tournament,
    match_id: str,
    board: StockedDeal,
    seated: Mapping[Seat, Entry],
) -> StoredMatch:
    """Make a match of one hand, which only its players and the key open."""
    controllers = dict.fromkeys(SEATS, Controller.COMPUTER) | dict.fromkeys(
        seated, Controller.CLIENT
    )
    occupants = {}
    for seat in SEATS:
        given = GivenSeat(name=seated[seat].name if seat in seated else None)
        occupants[seat] = occupant_for(seat, given, controllers, tournament.settings)
    table = Table(
        id=match_id,
        created_at=context.now(),
        settings=tournament.settings,
        seats=occupants,
        prearranged=tournament.prearranged,
        score=Tally(),
        control=Control.HOST_ONLY,
        organiser_id=tournament.id,
        plays_on=tournament.is_drive,
    )
    credentials = Credentials(
        host=NOBODY,
        spectator=NOBODY,
        players={seat: entry.player_id for seat, entry in seated.items() if entry.player_id},
        key_id=tournament.key_id,
    )
    match = flow.begin(table, Stock(board.dealer, None, (board,)))
    return StoredMatch(match, credentials, external_id=tournament.id)


def record_result(before: StoredMatch | None, after: StoredMatch, _now: Millis) -> list[Write]:
    """Return the write that scores a hand, so that it commits with the card that ends it."""
    table, tournament_id = after.table, after.table.organiser_id
    if tournament_id is None or not table.over or (before and before.table.over):
        return []

    def write(tx: Connection) -> None:
        assert table.hand
        tricks = None if table.abandoned else table.hand.tricks_won
        tournaments.end_hand(tx, tournament_id)
        hands.end_hand(tx, table.id, tricks, table.hand.played)
        # Leaving a hand takes no tricks. One that the close abandons has no entries seated.
        entries.score(tx, table.id, tricks or Tally())

    return [write]
