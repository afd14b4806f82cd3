"""Read and write players' ratings, their history by day, and their rated hands."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, Table, bindparam, exists, func, insert, select, tuple_

from whist_api.db.database import Database
from whist_api.db.writes import insert_or_replace
from whist_api.features.accounts.models import is_bot
from whist_api.features.matches.models import MatchStatus
from whist_api.features.matches.tables import listings, matches, scored_hands
from whist_api.features.ratings.models import RatedHand, Rating, Totals
from whist_api.features.ratings.tables import rated_hands, rating_days, ratings
from whist_api.runtime.clock import DAY

_ROWS_AT_A_TIME = 500
_OF_PLAYERS = select(ratings).where(ratings.c.player_id.in_(bindparam("ids", expanding=True)))
_LOCK_MATCHES = (
    select(matches.c.id)
    .where(matches.c.id.in_(bindparam("ids", expanding=True)))
    .with_for_update(read=True, key_share=True)
)
_INSERT_HAND = insert(rated_hands)

# A forfeited hand is rated at once, while others may still be playing its cards.
_IS_IN_PLAY = (
    rated_hands.c.forfeited
    & exists().where(
        listings.c.match_id == rated_hands.c.match_id,
        listings.c.owner_id == rated_hands.c.player_id,
        listings.c.status == MatchStatus.ACTIVE.value,
    )
    & ~exists().where(
        scored_hands.c.match_id == rated_hands.c.match_id,
        scored_hands.c.number == rated_hands.c.number,
    )
)
_IN_PLAY = select(rated_hands).filter_by(player_id=bindparam("id")).where(_IS_IN_PLAY).subquery()
# One statement, so that a hand cannot be in the totals and yet missing from those in play.
_TOTALS_OF_HANDS_OVER = (
    select(
        ratings.c.hands - func.count(_IN_PLAY.c.number),
        *(
            ratings.c[name] - func.coalesce(func.sum(_IN_PLAY.c[name]), 0)
            for name in Totals._fields
        ),
    )
    .outerjoin_from(ratings, _IN_PLAY, _IN_PLAY.c.player_id == ratings.c.player_id)
    .where(ratings.c.player_id == bindparam("id"))
    .group_by(ratings.c.player_id)
)


def find_ratings(database: Database, ids: Collection[str]) -> dict[str, Rating]:
    return {row.player_id: rating_of(row) for row in database.read(_OF_PLAYERS, ids=[*ids])}


def read_to_update(
    tx: Connection, ids: Collection[str]
) -> tuple[dict[str, Rating], dict[str, Totals]]:
    """Return the ratings and totals of players who have any. The caller must have locked them."""
    rows = tx.execute(_OF_PLAYERS, {"ids": [*ids]}).all()
    totals = {row.player_id: _totals_of(row) for row in rows}
    return {row.player_id: rating_of(row) for row in rows}, totals


def save_ratings(
    tx: Connection,
    changes: Sequence[tuple[str, Rating]],
    totals: Mapping[str, Totals],
    key_ids: Mapping[str, str | None],
) -> None:
    """Store each player's last rating among `changes`, and their last of each day."""
    rows = [
        {"player_id": player_id, "platform": key_ids[player_id] or "", "bot": is_bot(player_id)}
        | rating._asdict()
        | totals[player_id]._asdict()
        for player_id, rating in dict(changes).items()
    ]
    by_day = {(player_id, rating.played_at // DAY): rating for player_id, rating in changes}
    days = [
        {"player_id": player_id, "day": day, **rating._asdict()}
        for (player_id, day), rating in by_day.items()
    ]
    _replace_rows(tx, ratings, rows)
    _replace_rows(tx, rating_days, days)


def insert_rated_hands(tx: Connection, hands: Collection[RatedHand]) -> None:
    """Store those of these hands whose matches have not been deleted."""
    kept = {*tx.scalars(_LOCK_MATCHES, {"ids": [hand.match_id for hand in hands]})}
    rows = [hand._asdict() for hand in hands if hand.match_id in kept]
    for row in rows:
        row |= row.pop("totals")._asdict()
    if rows:
        tx.execute(_INSERT_HAND, rows)


def find_totals(database: Database, player_id: str) -> tuple[int, Totals]:
    """Count and add up a player's rated hands, without those whose cards are still in play."""
    for hands, *totals in database.read(_TOTALS_OF_HANDS_OVER, id=player_id):
        return hands, Totals(*totals)
    return 0, Totals()


def list_days(database: Database, player_id: str, limit: int | None) -> list[Rating]:
    """List the rating at the end of each of the player's latest days of play, the oldest first."""
    query = select(rating_days).filter_by(player_id=player_id).order_by(rating_days.c.day.desc())
    return [rating_of(row) for row in reversed(database.read(query.limit(limit)))]


def list_hands_of_match(database: Database, player_id: str, match_id: str) -> list[RatedHand]:
    query = select(rated_hands).filter_by(player_id=player_id, match_id=match_id)
    return [_rated_hand(row) for row in database.read(query.order_by(rated_hands.c.number))]


def list_hands_over(database: Database, player_id: str) -> Iterator[RatedHand]:
    """Yield a player's rated hands that are out of play, reading a page at a time."""
    place = (rated_hands.c.match_id, rated_hands.c.number)
    query = select(rated_hands).filter_by(player_id=player_id).where(~_IS_IN_PLAY).order_by(*place)
    after = ("", 0)
    while rows := database.read(query.where(tuple_(*place) > after).limit(_ROWS_AT_A_TIME)):
        yield from map(_rated_hand, rows)
        after = (rows[-1].match_id, rows[-1].number)


def rating_of(row: Row[*tuple[Any, ...]]) -> Rating:
    return Rating(row.value, row.deviation, row.shared_deviation, row.hands, row.played_at)


def _totals_of(row: Row[*tuple[Any, ...]]) -> Totals:
    return Totals(row.tricks, row.par, row.trumps_dealt, row.trumps_expected)


def _rated_hand(row: Row[*tuple[Any, ...]]) -> RatedHand:
    return RatedHand(
        row.player_id,
        row.match_id,
        row.number,
        row.played_at,
        row.forfeited,
        row.value_before,
        row.value_after,
        _totals_of(row),
    )


def _replace_rows(tx: Connection, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        tx.execute(insert_or_replace(table, tx.dialect.name), rows)
