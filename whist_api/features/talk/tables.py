"""This table holds who said what, for the limits and the export. The table itself sees events."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from whist_api.db.tables import Id, metadata

phrases_said = Table(
    "phrases_said",
    metadata,
    Column("match_id", Id, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),  # that of its event
    Column("seat", Text, nullable=False),
    Column("player_id", Id, ForeignKey("players.id", ondelete="CASCADE")),
    Column("phrase", Text, nullable=False),
    Column("said_at", BigInteger, nullable=False),
    Index("phrases_said_by_player", "player_id", "match_id", "version"),
)
