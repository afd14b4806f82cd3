"""Read and write who has entered a tournament, where each is playing, and what each has scored."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, case, func, select, update

from whist_api.db.database import Database
from whist_api.db.writes import WriteConflict, insert_or_conflict, require_row
from whist_api.features.accounts.tables import players
from whist_api.features.tournaments.models import Entry, TournamentHand
from whist_api.features.tournaments.tables import entries, tournaments
from whist_api.rules.names import clean_name
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

_DIGITS = "0123456789abcd"
_FROM_DIGITS = bytes.maketrans(_DIGITS.encode(), bytes(range(len(_DIGITS))))

_row = entries.c
_OF_TOURNAMENT = (
    select(
        *(_row.id, _row.player_id, players.c.name, _row.withdrawn),
        *(_row.scorecard, _row.match_id, _row.seat),
    )
    .outerjoin(players)
    .where(_row.tournament_id == bindparam("tournament_id"))
)
_UNSEAT = update(entries).values(match_id=None, seat=None)


def list_entries(database: Database, tournament_id: str) -> list[Entry]:
    query = _OF_TOURNAMENT.order_by(_row.entered_at, _row.id)
    return [_entry(row) for row in cooperative(database.read(query, tournament_id=tournament_id))]


def find(database: Database, tournament_id: str, entry_id: str) -> Entry | None:
    rows = database.read(_OF_TOURNAMENT.where(_row.id == entry_id), tournament_id=tournament_id)
    return _entry(rows[0]) if rows else None


def find_by_player(database: Database, tournament_id: str, player_id: str) -> Entry | None:
    query = _OF_TOURNAMENT.where(_row.player_id == player_id)
    rows = database.read(query, tournament_id=tournament_id)
    return _entry(rows[0]) if rows else None


def list_of_player(database: Database, player_id: str) -> list[tuple[str, str]]:
    """List the tournament's id and the entry's, for each of the player's entries."""
    query = select(_row.tournament_id, _row.id).where(_row.player_id == player_id)
    return [(row.tournament_id, row.id) for row in database.read(query)]


def _entry(row: Sequence[Any]) -> Entry:
    entry_id, player_id, name, withdrawn, digits, match_id, seat = row
    scorecard = digits.encode().translate(_FROM_DIGITS)
    name = clean_name(name)  # an older release stored any text
    return Entry(entry_id, player_id, name, withdrawn, scorecard, match_id, seat and Seat(seat))


def check_withdrawn(tx: Connection, player_id: str) -> None:
    """Raise WriteConflict if the player is still entered in a tournament that is going on."""
    entered = select(_row.id).join(tournaments).where(_row.player_id == player_id, ~_row.withdrawn)
    if tx.scalar(entered.where(tournaments.c.closed_at.is_(None), ~tournaments.c.deleted).limit(1)):
        raise WriteConflict


def insert_entry(
    tx: Connection, tournament_id: str, entry_id: str, player_id: str, now: Millis
) -> None:
    """Raise WriteConflict if the player already has an entry."""
    ids = {"id": entry_id, "tournament_id": tournament_id, "player_id": player_id}
    insert_or_conflict(tx, entries, **ids, entered_at=now, withdrawn=False, scorecard="")


def reinstate(tx: Connection, entry_id: str) -> None:
    withdrawn = update(entries).where(_row.id == entry_id, _row.withdrawn)
    require_row(tx.execute(withdrawn.values(withdrawn=False)))


def withdraw(tx: Connection, entry_id: str, scores_hand_in_play: bool) -> None:
    statement = update(entries).where(_row.id == entry_id, ~_row.withdrawn).values(withdrawn=True)
    require_row(tx.execute(statement if scores_hand_in_play else statement.values(seat=None)))


def seat_round(tx: Connection, hands: Iterable[TournamentHand]) -> None:
    rows = [
        {"entry_id": entry_id, "match_id": hand.match_id, "seat": seat.value}
        for hand in hands
        for seat, entry_id in hand.seating.items()
        if entry_id
    ]
    if rows:
        tx.execute(update(entries).where(_row.id == bindparam("entry_id")), rows)


def seat_if_ready(tx: Connection, entry: Entry, match_id: str, seat: Seat) -> None:
    """Raise WriteConflict if the entry has withdrawn, or been dealt a hand, since it was read."""
    unchanged = update(entries).where(
        _row.id == entry.id,
        ~_row.withdrawn,
        _row.match_id.is_(None),
        func.length(_row.scorecard) == len(entry.scorecard),
    )
    require_row(tx.execute(unchanged.values(match_id=match_id, seat=seat.value)))


def unseat_all(tx: Connection, tournament_id: str) -> None:
    """Take everyone from their seats, so that no hand in play can score."""
    tx.execute(_UNSEAT.where(_row.tournament_id == tournament_id, _row.match_id.is_not(None)))


def score(tx: Connection, match_id: str, tricks: Tally) -> None:
    """Add its side's tricks to the scorecard of each entry that is seated in the match."""
    digits = {seat.value: _DIGITS[getattr(tricks, seat.team)] for seat in SEATS}
    scorecard = _row.scorecard + case(digits, value=_row.seat, else_="")
    tx.execute(_UNSEAT.where(_row.match_id == match_id).values(scorecard=scorecard))
