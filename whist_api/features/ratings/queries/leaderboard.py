"""Read a platform's leaderboard, and count the players who are ahead of one."""

from typing import NamedTuple

from sqlalchemy import and_, bindparam, func, select

from whist_api.db.database import Database
from whist_api.features.accounts.tables import players
from whist_api.features.ratings.models import Place, Rating
from whist_api.features.ratings.queries.ratings import rating_of
from whist_api.features.ratings.tables import IS_ESTABLISHED, ratings
from whist_api.rules.names import clean_name
from whist_api.rules.types import Millis


class Board(NamedTuple):
    platform: str  # a key's id, or "" for the players of no key
    bots: bool
    played_since: Millis


_IS_ACTIVE = and_(
    ratings.c.platform == bindparam("platform"),
    ratings.c.bot == bindparam("bots"),
    IS_ESTABLISHED,
    ratings.c.played_at >= bindparam("played_since"),
)
_IS_SHOWN = and_(players.c.listed, ~players.c.suspended)
_RANKED = select(ratings, players.c.name).join(players).where(_IS_ACTIVE, _IS_SHOWN)
_BEST_FIRST = (ratings.c.value.desc(), ratings.c.played_at.desc())
_PAGE = _RANKED.order_by(*_BEST_FIRST).offset(bindparam("after")).limit(bindparam("limit"))
_OWN = _RANKED.where(ratings.c.player_id == bindparam("player_id"))
# With a join, PostgreSQL reads every player for some ranks, which took four times as long.
_PLAYER_IS_SHOWN = select(_IS_SHOWN).where(players.c.id == ratings.c.player_id).scalar_subquery()
_COUNT_AHEAD = select(func.count()).select_from(
    select(ratings.c.value)
    .where(_IS_ACTIVE, _PLAYER_IS_SHOWN, ratings.c.value > bindparam("value"))
    .order_by(*_BEST_FIRST)
    .limit(bindparam("most"))
    .subquery()
)
_ROUNDED = func.round(ratings.c.value)
_COUNT_BY_VALUE = _RANKED.with_only_columns(_ROUNDED, func.count()).group_by(_ROUNDED)


def list_places(database: Database, board: Board, after: int, limit: int) -> list[Place]:
    rows = database.read(_PAGE, **board._asdict(), after=after, limit=limit)
    return [
        Place(rank, row.player_id, clean_name(row.name), rating_of(row))
        for rank, row in enumerate(rows, after + 1)
    ]


def find_ranked(database: Database, board: Board, player_id: str) -> Rating | None:
    """Return the player's rating, or None if they are not on the board."""
    rows = database.read(_OWN, **board._asdict(), player_id=player_id)
    return rating_of(rows[0]) if rows else None


def count_ahead(database: Database, board: Board, value: float, most: int) -> int:
    """Count the players with a higher rating, and stop at `most`."""
    return int(database.read(_COUNT_AHEAD, **board._asdict(), value=value, most=most)[0][0])


def count_by_value(database: Database, board: Board) -> dict[float, int]:
    """Count the players on each whole rating. It reads them all."""
    return {row[0]: row[1] for row in database.read(_COUNT_BY_VALUE, **board._asdict())}
