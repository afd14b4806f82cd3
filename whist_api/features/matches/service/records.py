"""Decide which matches count in a player's record, and against whom."""

from functools import partial

from whist_api.db.writes import Write
from whist_api.features.accounts.queries import add_result
from whist_api.features.matches.models import DepartureCause, StoredMatch
from whist_api.rules.occupants import Controller
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Table
from whist_api.rules.types import Millis


def count_result(before: StoredMatch | None, after: StoredMatch, _now: Millis) -> list[Write]:
    """Add a match to its players' records, in the one write that finishes it."""
    table = after.table
    if table.outcome is None or (before and before.table.outcome):
        return []
    writes: list[Write] = []
    # In order of id, so that two matches of the same players cannot deadlock.
    for player_id, seat in sorted(after.credentials.starters.items()):
        if result := result_for(after, player_id):
            against = _opposition(table, seat)
            writes.append(partial(add_result, player_id=player_id, against=against, result=result))
    return writes


def count_forfeit(stored: StoredMatch, player_id: str) -> Write:
    """Count a loss for a player who is leaving. `stored` is from before they do."""
    against = _opposition(stored.table, stored.credentials.starters[player_id])
    return partial(add_result, player_id=player_id, against=against, result="lost")


def counted_seat(stored: StoredMatch, player_id: str) -> Seat | None:
    """Return the seat whose result is the player's, or None if the match cannot count for them."""
    if stored.table.prearranged or stored.table.organiser_id:
        return None
    return stored.credentials.starters.get(player_id)


def result_for(stored: StoredMatch, player_id: str) -> str | None:
    """Return what the match has put in the player's record: won, lost, drawn, or nothing."""
    departure = stored.credentials.departures.get(player_id)
    if departure and departure.cause is DepartureCause.FORFEITED:
        return "lost"
    outcome, seat = stored.table.outcome, counted_seat(stored, player_id)
    if outcome is None or seat is None or seat not in stored.table.chose_a_card:
        return None
    return "drawn" if outcome.winner is None else "won" if outcome.winner is seat.team else "lost"


def _opposition(table: Table, seat: Seat) -> Difficulty | None:
    """Return the weakest level that an opponent ever had, or None if one was ever a person."""
    faced = {level for other, level in table.replaced if other in seat.opponents}
    for opponent in seat.opponents:
        if table.seats[opponent].controller is not Controller.OPEN:
            faced.add(table.seats[opponent].difficulty)
    return None if None in faced else next(level for level in Difficulty if level in faced)
