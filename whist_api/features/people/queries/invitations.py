"""Read and write invitations, which lead from a player to the seats that are kept for them."""

from sqlalchemy import Connection, delete, func, insert, select, tuple_, update

from whist_api.db.database import Database
from whist_api.db.writes import WriteConflict
from whist_api.features.accounts.tables import players
from whist_api.features.matches import formats
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.tables import matches
from whist_api.features.people.models import Cursor, InvitationRow
from whist_api.features.people.tables import invitations
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

_ROWS = select(*(invitations.c[name] for name in InvitationRow._fields))


def find_page(
    database: Database, player_id: str, cursor: Cursor | None, limit: int
) -> list[tuple[InvitationRow, StoredMatch | None]]:
    """Return a page of the invitations that wait for a player, the latest first."""
    position = (invitations.c.created_at, invitations.c.id)
    state = select(matches.c.state).where(
        matches.c.id == invitations.c.match_id, matches.c.version > 0
    )
    query = _ROWS.filter_by(player_id=player_id, waiting=True, hidden=False)
    if cursor:
        query = query.where(tuple_(*position) < cursor)
    query = query.order_by(*(column.desc() for column in position)).limit(limit)
    return [
        (InvitationRow(*row), text and formats.load_match(text))
        for *row, text in cooperative(database.read(query.add_columns(state.scalar_subquery())))
    ]


def find_rows(database: Database, **columns: object) -> list[InvitationRow]:
    rows = database.read(_ROWS.filter_by(**columns).order_by(invitations.c.created_at))
    return [InvitationRow._make(row) for row in rows]


def count_waiting(tx: Connection, sender_id: str, since: Millis) -> int:
    query = select(func.count()).select_from(invitations).where(invitations.c.created_at > since)
    return tx.execute(query.filter_by(sender_id=sender_id, waiting=True)).scalar_one()


def find_external_id(tx: Connection, player_id: str) -> str | None:
    external_id: str | None = tx.scalar(select(players.c.external_id).filter_by(id=player_id))
    return external_id


def insert_invitation(tx: Connection, row: InvitationRow, hidden: bool) -> None:
    tx.execute(insert(invitations).values(**row._asdict(), hidden=hidden))


def stop_waiting(tx: Connection, match_id: str, player_id: str) -> None:
    statement = update(invitations).filter_by(match_id=match_id, player_id=player_id)
    tx.execute(statement.values(waiting=False))


def hide(tx: Connection, **columns: str) -> None:
    tx.execute(update(invitations).filter_by(**columns, waiting=True).values(hidden=True))


def delete_rows(tx: Connection, **columns: str) -> None:
    tx.execute(delete(invitations).filter_by(**columns))


def check_uninvited(tx: Connection, player_id: str) -> None:
    """Raise WriteConflict if any match still names the player as a guest."""
    if tx.scalar(select(invitations.c.id).filter_by(player_id=player_id).limit(1)):
        raise WriteConflict


def forget_sender(tx: Connection, sender_id: str) -> None:
    sent = update(invitations).filter_by(sender_id=sender_id)
    tx.execute(sent.values(sender_id=None, hidden=True))
