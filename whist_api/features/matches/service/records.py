"""Decide which matches count in a player's record, and against whom."""

from functools import partial

from whist_api.db.writes import Write
from whist_api.features.accounts.queries import add_result
from whist_api.features.matches.models import StoredMatch
from whist_api.rules.occupants import Controller
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Table
from whist_api.rules.types import Millis


def count_result(before: StoredMatch | None, after: StoredMatch, _now: Millis) -> list[Write]:
    """Add a match to its players' records, in the one write that finishes it."""
    table = after.table
    if table.outcome is None or (before and before.table.outcome) or not _counts(table):
        return []
    winner = table.outcome.winner
    writes: list[Write] = []
    # In order of id, so that two matches of the same players cannot deadlock.
    for player_id, seat in sorted(after.credentials.starters.items()):
        if seat in table.chose_a_card:
            result = "drawn" if winner is None else "won" if winner is seat.team else "lost"
            against = _opposition(table, seat)
            writes.append(partial(add_result, player_id=player_id, against=against, result=result))
    return writes


def count_walkout(stored: StoredMatch, player_id: str) -> list[Write]:
    """Count leaving other people after the first deal as a loss. `stored` is from before it."""
    table, seat = stored.table, stored.credentials.starters.get(player_id)
    if seat is None or table.hand is None or len(table.people) < 2 or not _counts(table):
        return []
    return [
        partial(add_result, player_id=player_id, against=_opposition(table, seat), result="lost")
    ]


def _counts(table: Table) -> bool:
    return not table.prearranged and table.organiser_id is None


def _opposition(table: Table, seat: Seat) -> Difficulty | None:
    """Return the weakest level that an opponent ever had, or None if one was ever a person."""
    faced = {level for other, level in table.replaced if other in seat.opponents}
    for opponent in seat.opponents:
        if table.seats[opponent].controller is not Controller.OPEN:
            faced.add(table.seats[opponent].difficulty)
    return None if None in faced else next(level for level in Difficulty if level in faced)
