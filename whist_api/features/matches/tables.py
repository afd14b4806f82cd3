"""These tables hold matches, their history, and the lists and quick tables that lead to them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
    text,
)

from whist_api.db.tables import Id, metadata


def _match_id() -> Column[str]:
    return Column("match_id", Id, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)


matches = Table(
    "matches",
    metadata,
    Column("id", Id, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("deadline", BigInteger),
    # A day, not a time: an indexed column that changed with every card would slow every write.
    Column("active_day", Integer, nullable=False),
    Index("matches_by_active_day", "active_day"),
    Index(
        "matches_by_deadline",
        "deadline",
        postgresql_where=text("deadline IS NOT NULL"),
        sqlite_where=text("deadline IS NOT NULL"),
    ),
)

# One row: when a worker last showed that moves could be stored, and when they last could not.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("beat_at", BigInteger, nullable=False),
    Column("outage_ended_at", BigInteger, nullable=False),
)

# One row for each write: the events that followed `after_version`.
events = Table(
    "events",
    metadata,
    _match_id(),
    Column("after_version", Integer, primary_key=True),
    Column("events", Text, nullable=False),
)

scored_hands = Table(
    "scored_hands",
    metadata,
    _match_id(),
    Column("number", Integer, primary_key=True),
    Column("hand", Text, nullable=False),
)

# A match as one player or key lists it. Matches that have neither pay nothing for these indexes.
listings = Table(
    "listings",
    metadata,
    _match_id(),
    Column("owner_id", Id, primary_key=True),
    Column("seat", Text),
    Column("external_id", Text),
    Column("status", Text, nullable=False),
    Column("your_turn", Boolean, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Column("lost_seat", Boolean, nullable=False, server_default=false()),
    # The player no longer opens the match, and it is listed only on request.
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Column("rated", Boolean, nullable=False, server_default=false()),
    Index("listings_by_activity", "owner_id", "updated_at", "match_id"),
    Index("listings_by_status", "owner_id", "status", "updated_at", "match_id"),
    Index(
        "listings_by_turn",
        "owner_id",
        "updated_at",
        "match_id",
        postgresql_where=text("your_turn"),
        sqlite_where=text("your_turn = 1"),
    ),
    Index(
        "listings_by_external_id",
        "owner_id",
        "external_id",
        "updated_at",
        "match_id",
        postgresql_where=text("external_id IS NOT NULL"),
        sqlite_where=text("external_id IS NOT NULL"),
    ),
)

quick_tables = Table(
    "quick_tables",
    metadata,
    Column("pool", Id, primary_key=True),
    Column("match_id", Id, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
)

quick_seats = Table(
    "quick_seats",
    metadata,
    Column("player_id", Id, primary_key=True),
    Column("preset", Id, primary_key=True),
    Column("match_id", Id, nullable=False),  # it may since have been deleted
)
