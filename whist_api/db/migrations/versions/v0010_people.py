"""Add invitations, blocks and reports."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "invitations",
        sa.Column("id", Id, primary_key=True),
        sa.Column("match_id", Id, sa.ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
        sa.Column("player_id", Id, _player("CASCADE"), nullable=False),
        sa.Column("sender_id", Id),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("waiting", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
    )
    op.create_index("invitations_by_match", "invitations", ["match_id"])
    op.create_index(
        "invitations_by_player",
        "invitations",
        ["player_id", "waiting", "hidden", "created_at", "id"],
    )
    op.create_index("invitations_by_sender", "invitations", ["sender_id", "waiting", "created_at"])

    op.create_table(
        "blocks",
        sa.Column("player_id", Id, _player("CASCADE"), primary_key=True),
        sa.Column("blocked_id", Id, _player("CASCADE"), primary_key=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("blocks_by_blocked", "blocks", ["blocked_id", "player_id"])

    op.create_table(
        "reports",
        sa.Column("id", Id, primary_key=True),
        sa.Column("key_id", Id),
        sa.Column("player_id", Id, _player("CASCADE"), nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("match_id", Id),
        sa.Column("reporter_id", Id, _player("SET NULL")),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("reports_by_age", "reports", ["created_at", "id"])
    op.create_index("reports_by_key", "reports", ["key_id", "created_at", "id"])
    op.create_index("reports_by_player", "reports", ["player_id", "created_at", "id"])
    op.create_index("reports_by_reporter", "reports", ["reporter_id", "created_at"])


def _player(on_delete: str) -> sa.ForeignKey:
    return sa.ForeignKey("players.id", ondelete=on_delete)
