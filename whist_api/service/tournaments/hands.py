"""A tournament's matches: dealing one, and taking its result."""

from collections.abc import Mapping

from whist_api.rules import flow
from whist_api.rules.occupants import Controller, GivenSeat, occupant_for
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.setup import Stock, StockedDeal
from whist_api.rules.table import Control, Table
from whist_api.rules.types import Millis
from whist_api.service.context import Context
from whist_api.service.matches.create import start_match
from whist_api.service.tokens import NOBODY
from whist_api.storage import entries, tournament_hands, tournaments
from whist_api.storage.database import Write
from whist_api.storage.entries import Entry
from whist_api.storage.stored import Credentials, StoredMatch
from whist_api.storage.tournaments import Tournament


def deal_match(
    context: Context,
    tournament: Tournament,
    match_id: str,
    board: StockedDeal,
    seated: Mapping[Seat, Entry],
) -> list[Write]:
    """The writes that start a match of one hand, which only its players and the key open."""
    controllers = {at: Controller.CLIENT if at in seated else Controller.COMPUTER for at in SEATS}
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
    return start_match(context, StoredMatch(match, credentials, external_id=tournament.id))[1]


def record_results(before: StoredMatch | None, after: StoredMatch, _now: Millis) -> list[Write]:
    """A write hook, so that a result commits with the card that ends its hand."""
    table, tournament_id = after.table, after.table.organiser_id
    if tournament_id is None or not table.over or (before and before.table.over):
        return []
    assert table.hand
    tricks = None if table.abandoned else table.hand.tricks_won
    return [
        tournaments.end_hand(tournament_id),
        tournament_hands.end_hand(table.id, tricks, table.hand.played),
        # Leaving a hand takes no tricks. One that the close abandons has no entries seated.
        entries.score(table.id, tricks or Tally()),
    ]
