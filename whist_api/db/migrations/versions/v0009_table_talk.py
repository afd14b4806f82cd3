"""Add the table of phrases that were said."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    match = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "phrases_said",
        sa.Column("match_id", Id, match, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Text, nullable=False),
        sa.Column("player_id", Id, sa.ForeignKey("players.id", ondelete="CASCADE")),
        sa.Column("phrase", sa.Text, nullable=False),
        sa.Column("said_at", sa.BigInteger, nullable=False),
    )
    op.create_index("phrases_said_by_player", "phrases_said", ["player_id", "match_id", "version"])
