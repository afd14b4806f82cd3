"""Rank bots apart from people."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column(
        "ratings", sa.Column("bot", sa.Boolean, nullable=False, server_default=sa.false())
    )
    is_established = sa.text("hands >= 30")
    op.drop_index("ratings_by_value", "ratings")
    op.create_index(
        "ratings_by_value",
        "ratings",
        ["platform", "bot", "value", "played_at"],
        postgresql_where=is_established,
        sqlite_where=is_established,
    )
