"""Find whom a player has sat with, from the lists of their matches.

Nothing is stored for this, so it costs a match nothing, and a deleted player leaves no trace.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, FromClause, bindparam, select

from whist_api.db.database import Database
from whist_api.features.matches import formats
from whist_api.features.matches.models import MatchStatus
from whist_api.features.matches.tables import listings, matches
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

MATCHES_SEARCHED = 500


class Meeting(NamedTuple):
    player_id: str
    match_id: str
    played_at: Millis


def _has_sat(listing: FromClause) -> ColumnElement[bool]:
    return listing.c.seat.is_not(None) | listing.c.lost_seat


_OWN = (
    select(listings.c.match_id, listings.c.updated_at, listings.c.status)
    .where(listings.c.owner_id == bindparam("player_id"), _has_sat(listings))
    .order_by(listings.c.updated_at.desc(), listings.c.match_id.desc())
    .limit(MATCHES_SEARCHED)
    .subquery()
)
_OTHERS = (
    select(listings.c.owner_id, _OWN)
    .join(_OWN, _OWN.c.match_id == listings.c.match_id)
    .where(listings.c.owner_id != bindparam("player_id"), _has_sat(listings))
    .order_by(_OWN.c.updated_at.desc(), _OWN.c.match_id.desc(), listings.c.owner_id)
)


def list_meetings(database: Database, player_id: str) -> list[Meeting]:
    """List the other players in the player's latest matches that were dealt, the latest first."""
    rows = database.read(_OTHERS, player_id=player_id)
    unfinished = {row.match_id for row in rows if row.status != MatchStatus.FINISHED}
    undealt = _find_undealt(database, unfinished) if unfinished else set()
    return [Meeting(*row[:3]) for row in rows if row.match_id not in undealt]


def is_listed(database: Database, player_id: str, match_id: str) -> bool:
    """Return True if the player hosts the match, or has had a seat in it."""
    query = select(listings.c.match_id).filter_by(match_id=match_id, owner_id=player_id)
    return bool(database.read(query))


def _find_undealt(database: Database, ids: set[str]) -> set[str]:
    rows = database.read(
        select(matches.c.state).where(matches.c.id.in_(ids), matches.c.version > 0)
    )
    tables = (formats.load_match(text).table for (text,) in cooperative(rows))
    return {table.id for table in tables if table.hand is None}
