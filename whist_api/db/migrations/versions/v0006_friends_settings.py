"""Add a player's settings for tables of friends."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    # A column of its own, since older replicas rewrite `settings` whole.
    op.add_column("players", sa.Column("friends_settings", sa.Text))
