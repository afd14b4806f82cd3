"""A row for the readiness probe to write to."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    probes = op.create_table(
        "probes",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("written_at", sa.BigInteger, nullable=False),
        sa.Column("filler", sa.Text, nullable=False),
    )
    op.bulk_insert(probes, [{"id": 1, "written_at": 0, "filler": ""}])
