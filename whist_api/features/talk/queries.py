"""Store the phrases that are said, and list those of a seat or a player."""

from collections.abc import Iterator

from sqlalchemy import Connection, insert, select, tuple_

from whist_api.db.database import Database
from whist_api.features.talk.models import PhraseSaid
from whist_api.features.talk.tables import phrases_said
from whist_api.rules.seats import Seat
from whist_api.rules.types import Millis

_ROWS_AT_A_TIME = 500
_PLACE = (phrases_said.c.match_id, phrases_said.c.version)


def insert_phrase(tx: Connection, said: PhraseSaid) -> None:
    tx.execute(insert(phrases_said), said._asdict())


def list_times(
    database: Database, match_id: str, seat: Seat, player_id: str | None
) -> list[Millis]:
    """List when this player spoke in this seat, the latest first."""
    query = select(phrases_said.c.said_at).filter_by(
        match_id=match_id, seat=seat.value, player_id=player_id
    )
    return [time for (time,) in database.read(query.order_by(phrases_said.c.version.desc()))]


def said_by(database: Database, player_id: str) -> Iterator[PhraseSaid]:
    """Yield all that a player has said, match by match, reading a page at a time."""
    query = select(phrases_said).filter_by(player_id=player_id).order_by(*_PLACE)
    after = ("", 0)
    while rows := database.read(query.where(tuple_(*_PLACE) > after).limit(_ROWS_AT_A_TIME)):
        yield from map(PhraseSaid._make, rows)
        after = (rows[-1].match_id, rows[-1].version)
