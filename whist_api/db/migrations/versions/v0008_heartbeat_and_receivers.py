"""Add the deadlines' heartbeat, the state of a key's receiver, and each webhook's age."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    heartbeat = op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("beat_at", sa.BigInteger, nullable=False),
        sa.Column("outage_ended_at", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(heartbeat, [{"id": 1, "beat_at": 0, "outage_ended_at": 0}])

    for column in (
        sa.Column("turn_notice_after", sa.Integer, nullable=False, server_default="0"),
        sa.Column("old_webhook_secret", sa.Text),
        sa.Column("old_webhook_secret_ends_at", sa.BigInteger),
        sa.Column("webhook_disabled_at", sa.BigInteger),
        sa.Column("webhook_slowdowns", sa.Integer, nullable=False, server_default="0"),
        sa.Column("webhook_paused_until", sa.BigInteger, nullable=False, server_default="0"),
    ):
        op.add_column("api_keys", column)

    ready_at = sa.Column("ready_at", sa.BigInteger, nullable=False, server_default="0")
    op.add_column("webhooks", ready_at)
    op.create_index("webhooks_by_age", "webhooks", ["key_id", "ready_at", "id"])
