"""Which matches count in a player's record, and under what."""

from whist_api.rules.occupants import Controller
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Table
from whist_api.rules.types import Millis
from whist_api.storage import players
from whist_api.storage.database import Write
from whist_api.storage.players import Record
from whist_api.storage.stored import StoredMatch


def update_records(before: StoredMatch | None, after: StoredMatch, _now: Millis) -> list[Write]:
    """Add a match to its players' records, in the one write that finishes it."""
    table = after.table
    if table.outcome is None or (before and before.table.outcome) or not _counts(table):
        return []
    winner, writes = table.outcome.winner, []
    # In order of id, so that two matches of the same players cannot deadlock.
    for player_id, seat in sorted(after.credentials.starters.items()):
        if seat in table.chose_a_card:
            result = "drawn" if winner is None else "won" if winner is seat.team else "lost"
            level = _opposition(table, seat)
            writes.append(players.increment_record(player_id, level, Record(**{result: 1})))
    return writes


def record_walkout(stored: StoredMatch, player_id: str) -> list[Write]:
    """Leaving other people after the first deal is a loss. `stored` is from before the leaving."""
    table, seat = stored.table, stored.credentials.starters.get(player_id)
    if seat is None or table.hand is None or len(table.people) < 2 or not _counts(table):
        return []
    return [players.increment_record(player_id, _opposition(table, seat), Record(lost=1))]


def _counts(table: Table) -> bool:
    return not table.prearranged and table.organiser_id is None


def _opposition(table: Table, seat: Seat) -> Difficulty | None:
    """The weakest level that either opponent ever had, or None if either was ever a person."""
    faced = {level for at, level in table.replaced if at in seat.opponents}
    for opponent in seat.opponents:
        if table.seats[opponent].controller is not Controller.OPEN:
            faced.add(table.seats[opponent].difficulty)
    return None if None in faced else next(level for level in Difficulty if level in faced)
