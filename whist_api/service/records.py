"""Players' records, to which a match is added by the one write that finishes it."""

from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Table
from whist_api.rules.types import Millis
from whist_api.storage import players
from whist_api.storage.database import Write
from whist_api.storage.players import Record
from whist_api.storage.stored import StoredMatch


def update_records(before: StoredMatch | None, after: StoredMatch, _now: Millis) -> list[Write]:
    table = after.table
    if table.outcome is None or (before and before.table.outcome) or table.prearranged:
        return []
    winner, writes = table.outcome.winner, []
    # In order of id, so that two matches of the same players cannot deadlock.
    for seat, player_id in sorted(after.credentials.players.items(), key=lambda item: item[1]):
        result = "drawn" if winner is None else "won" if winner is seat.team else "lost"
        level = _opposition(table, seat)
        writes.append(players.increment_record(player_id, level, Record(**{result: 1})))
    return writes


def _opposition(table: Table, seat: Seat) -> Difficulty:
    """The weaker computer opponent's level, or against two people the match's setting."""
    faced = [table.seats[opponent].difficulty for opponent in seat.opponents]
    return next((level for level in Difficulty if level in faced), table.settings.difficulty)
