"""What a tournament keeps of each match that it dealt, which outlives the match."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from whist_api.rules.cards import Card, codes
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.storage.database import Database, Write, bind, insert_row
from whist_api.storage.tables import tournament_hands


class TournamentHand(NamedTuple):
    match_id: str
    table_number: int
    seating: Mapping[Seat, str | None]  # entries' ids, and None for a computer
    in_play: bool
    tricks: Tally | None  # None unless it was played out


_row = tournament_hands.c
_END = (
    update(tournament_hands)
    .where(_row.match_id == bindparam("tournament_hands_ended"))
    .values(
        in_play=False,
        north_south_tricks=bindparam("tournament_hands_tricks"),
        plays=bindparam("tournament_hands_cards"),
    )
)


def insert_hand(
    tournament_id: str,
    board: int,
    table_number: int,
    match_id: str,
    seating: Mapping[Seat, str | None],
) -> Write:
    return insert_row(
        tournament_hands,
        match_id=match_id,
        tournament_id=tournament_id,
        board=board,
        table_number=table_number,
        **{seat.value: seating.get(seat) for seat in SEATS},
        in_play=True,
        north_south_tricks=None,
        plays="",
    )


def end_hand(match_id: str, tricks: Tally | None, plays: Sequence[Card]) -> Write:
    north_south = tricks.north_south if tricks else None
    return bind(_END, ended=match_id, tricks=north_south, cards=" ".join(codes(plays)))


def list_round(database: Database, tournament_id: str, board: int) -> list[TournamentHand]:
    query = select(tournament_hands).filter_by(tournament_id=tournament_id, board=board)
    hands = []
    for row in database.read(query.order_by(_row.table_number)):
        seating = {seat: getattr(row, seat) for seat in SEATS}
        taken = row.north_south_tricks
        tricks = None if taken is None else Tally(taken, TRICKS_IN_HAND - taken)
        hands.append(TournamentHand(row.match_id, row.table_number, seating, row.in_play, tricks))
    return hands


def find_plays(
    database: Database, tournament_id: str, board: int, entry_ids: Collection[str]
) -> dict[str, list[str]]:
    """The cards played on a duplicate's board, by each of these entries."""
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


def delete_hands(database: Database, match_ids: Collection[str]) -> None:
    database.execute(delete(tournament_hands).where(_row.match_id.in_(match_ids)))
