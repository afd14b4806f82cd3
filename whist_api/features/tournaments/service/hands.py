"""Make the match for a tournament's hand, and take its result."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.tokens import NOBODY
from whist_api.db.writes import Write
from whist_api.features.matches.models import Credentials, StoredMatch
from whist_api.features.tournaments.models import Entry, Format, Tournament
from whist_api.features.tournaments.queries import entries, hands, tournaments
from whist_api.rules import flow
from whist_api.rules.occupants import Controller, GivenSeat, occupant_for
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.setup import Stock, StockedDeal
from whist_api.rules.table import Control, Table
from whist_api.rules.types import Millis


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
        entry = seated.get(seat)
        given = GivenSeat(name=entry.name if entry else None)
        occupant = occupant_for(seat, given, controllers, tournament.settings)
        is_away = tournament.is_drive and entry and entry.away
        occupants[seat] = replace(occupant, away=True) if is_away else occupant
    table = Table(
        id=match_id,
        created_at=context.now(),
        settings=tournament.settings,
        seats=occupants,
        prearranged=tournament.prearranged,
        score=Tally(),
        control=Control.HOST_ONLY,
        organiser_id=tournament.id,
        plays_on=tournament.format is not Format.DUPLICATE,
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
        absent = {*SEATS} - table.chose_a_card if tricks and table.plays_on else set()
        away = [seat for seat in absent if table.seats[seat].away]
        # Leaving a hand takes no tricks. One that the close abandons has no entries seated.
        entries.score(tx, table.id, tricks or Tally(), absent, away)

    return [write]
