"""Read and write what a tournament keeps of each match that it dealt, which outlives the match."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from whist_api.db.database import Database
from whist_api.features.tournaments.models import TournamentHand
from whist_api.features.tournaments.tables import tournament_hands
from whist_api.rules.cards import Card, codes
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.seats import SEATS, Tally
from whist_api.runtime.concurrency import cooperative

_row = tournament_hands.c
_HANDS = select(*(column for column in _row if column is not _row.plays))


def insert_hands(tx: Connection, tournament_id: str, hands: Iterable[TournamentHand]) -> None:
    rows = [
        {"tournament_id": tournament_id, "match_id": hand.match_id, "board": hand.board}
        | {"table_number": hand.table_number, "in_play": hand.has_entries, "plays": ""}
        | {seat.value: hand.seating.get(seat) for seat in SEATS}
        for hand in hands
    ]
    tx.execute(insert(tournament_hands), rows)


def end_hand(tx: Connection, match_id: str, tricks: Tally | None, plays: Sequence[Card]) -> None:
    north_south, cards = tricks.north_south if tricks else None, " ".join(codes(plays))
    hand = update(tournament_hands).filter_by(match_id=match_id)
    tx.execute(hand.values(in_play=False, north_south_tricks=north_south, plays=cards))


def list_hands(
    database: Database, tournament_id: str, board: int | None = None
) -> list[TournamentHand]:
    """List the tables of one round of a drive, or of all."""
    query = _HANDS.filter_by(tournament_id=tournament_id).order_by(_row.board, _row.table_number)
    rows = database.read(query if board is None else query.filter_by(board=board))
    return [_hand(row) for row in cooperative(rows)]


def find(database: Database, tournament_id: str, match_id: str) -> TournamentHand | None:
    rows = database.read(_HANDS.filter_by(tournament_id=tournament_id, match_id=match_id))
    return _hand(rows[0]) if rows else None


def _hand(row: Row[*tuple[Any, ...]]) -> TournamentHand:
    seating = {seat: getattr(row, seat) for seat in SEATS}
    taken = row.north_south_tricks
    tricks = None if taken is None else Tally(taken, TRICKS_IN_HAND - taken)
    return TournamentHand(row.match_id, row.table_number, seating, row.in_play, tricks, row.board)


def find_plays(
    database: Database, tournament_id: str, board: int, entry_ids: Collection[str]
) -> dict[str, list[str]]:
    """Return the cards played on a duplicate's board, for each of these entries."""
    query = select(_row.south, _row.plays).filter_by(tournament_id=tournament_id, board=board)
    rows = database.read(query.where(_row.south.in_(entry_ids)))
    return {entry_id: plays.split() for entry_id, plays in rows}


def list_match_ids(
    database: Database, tournament_id: str, limit: int, only_in_play: bool = False
) -> list[str]:
    query = select(_row.match_id).filter_by(tournament_id=tournament_id)
    if only_in_play:
        query = query.filter_by(in_play=True)
    return [match_id for (match_id,) in database.read(query.limit(limit))]


def delete_hands(tx: Connection, match_ids: Collection[str]) -> None:
    tx.execute(delete(tournament_hands).where(_row.match_id.in_(match_ids)))
