"""Add players' handles, metadata, suspension, locked names and devices."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    # A background job fills in the handles, since doing so here would keep the table locked.
    op.add_column("players", sa.Column("handle", Id))
    op.create_index("players_by_handle", "players", ["handle"])
    op.add_column("players", sa.Column("metadata", sa.Text))
    op.add_column("players", _flag("suspended"))
    op.add_column("players", _flag("name_locked"))
    op.add_column("players", sa.Column("token_created_at", sa.BigInteger))
    op.add_column("players", sa.Column("cut_off_devices", sa.Text))
    op.add_column("player_tokens", sa.Column("created_at", sa.BigInteger))
    op.add_column("api_keys", _flag("key_creates_players"))


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
