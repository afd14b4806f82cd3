"""Each key's webhooks in their own order, so that one key's backlog is in no other's way."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # Left in place, PostgreSQL would prefer it whenever one key has nearly all of the rows.
    op.drop_index("webhooks_by_due", "webhooks")
    op.create_index("webhooks_by_key", "webhooks", ["key_id", "due_at", "id"])
