"""These tables hold invitations, blocks and reports."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Table, Text

from whist_api.db.tables import Id, metadata

# One row for each seat that a match keeps for a player, for as long as the match names them.
invitations = Table(
    "invitations",
    metadata,
    Column("id", Id, primary_key=True),
    Column("match_id", Id, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
    Column("player_id", Id, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    # No foreign key, which would lock a second player's row in whatever order the two came.
    Column("sender_id", Id),
    Column("created_at", BigInteger, nullable=False),
    Column("waiting", Boolean, nullable=False),  # the seat can still be taken
    Column("hidden", Boolean, nullable=False),  # its sender is blocked, suspended or deleted
    Index("invitations_by_match", "match_id"),
    Index("invitations_by_player", "player_id", "waiting", "hidden", "created_at", "id"),
    Index("invitations_by_sender", "sender_id", "waiting", "created_at"),
)

blocks = Table(
    "blocks",
    metadata,
    Column("player_id", Id, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("blocked_id", Id, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Index("blocks_by_blocked", "blocked_id", "player_id"),
)

reports = Table(
    "reports",
    metadata,
    Column("id", Id, primary_key=True),
    Column("key_id", Id),
    Column("player_id", Id, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("name", Text),  # as it was when they were reported
    Column("reason", Text, nullable=False),
    Column("match_id", Id),  # it may since have been deleted
    Column("reporter_id", Id, ForeignKey("players.id", ondelete="SET NULL")),
    Column("created_at", BigInteger, nullable=False),
    Index("reports_by_age", "created_at", "id"),
    Index("reports_by_key", "key_id", "created_at", "id"),
    Index("reports_by_player", "player_id", "created_at", "id"),
    Index("reports_by_reporter", "reporter_id", "created_at"),
)
