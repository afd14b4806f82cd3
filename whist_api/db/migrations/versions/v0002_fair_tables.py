"""Quick tables, a platform's players, more tokens, key rotation and a choice of webhooks."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("api_keys", sa.Column("old_token_digest", Id))
    op.add_column("api_keys", sa.Column("old_token_ends_at", sa.BigInteger))
    op.add_column("api_keys", sa.Column("webhook_events", sa.Text))
    op.create_index("api_keys_by_old_token", "api_keys", ["old_token_digest"])

    op.add_column("players", sa.Column("external_id", sa.Text))
    for name in ("won", "lost", "drawn"):
        op.add_column("players", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.create_index("players_by_key", "players", ["key_id", "id"])
    op.create_index("players_by_external_id", "players", ["key_id", "external_id"], unique=True)

    for name in ("lost_seat", "hidden"):
        op.add_column(
            "listings", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )

    op.create_table(
        "player_tokens",
        sa.Column("token_digest", Id, primary_key=True),
        sa.Column("player_id", Id, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Index("player_tokens_by_player", "player_id"),
    )
    op.create_table(
        "quick_tables",
        sa.Column("pool", Id, primary_key=True),
        sa.Column("match_id", Id, sa.ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
    )
    op.create_table(
        "quick_seats",
        sa.Column("player_id", Id, primary_key=True),
        sa.Column("preset", Id, primary_key=True),
        sa.Column("match_id", Id, nullable=False),
    )
