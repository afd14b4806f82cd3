"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _matches()
    _owners()
    _messages()
    if op.get_context().dialect.name == "postgresql":
        # Room on each page lets a play rewrite its match without touching any index.
        op.execute("ALTER TABLE matches SET (fillfactor = 70)")


def _matches() -> None:
    op.create_table(
        "matches",
        sa.Column("id", Id, primary_key=True),
        *_required(sa.Integer(), "version", "active_day"),
        sa.Column("deadline", sa.BigInteger),
        *_required(sa.Text(), "state"),
    )
    op.create_index("matches_by_active_day", "matches", ["active_day"])
    _partial_index("matches_by_deadline", "matches", ["deadline"], "deadline IS NOT NULL")
    for table, number, content in (
        ("events", "after_version", "events"),
        ("scored_hands", "number", "hand"),
    ):
        op.create_table(
            table,
            _part_of("matches", "match_id"),
            sa.Column(number, sa.Integer, primary_key=True),
            *_required(sa.Text(), content),
        )


def _owners() -> None:
    op.create_table(
        "api_keys",
        sa.Column("id", Id, primary_key=True),
        sa.Column("token_digest", Id, nullable=False, unique=True),
        *_required(sa.Text(), "name"),
        sa.Column("webhook_url", sa.Text),
        sa.Column("webhook_secret", sa.Text),
        *_required(sa.BigInteger(), "created_at"),
        sa.Column("revoked_at", sa.BigInteger),
    )
    op.create_table(
        "players",
        sa.Column("id", Id, primary_key=True),
        sa.Column("token_digest", Id, nullable=False, unique=True),
        sa.Column("key_id", Id, sa.ForeignKey("api_keys.id")),
        sa.Column("name", sa.Text),
        *_required(sa.Text(), "settings"),
    )
    op.create_table(
        "records",
        _part_of("players", "player_id"),
        sa.Column("difficulty", Id, primary_key=True),
        *_required(sa.Integer(), "won", "lost", "drawn"),
    )
    op.create_table(
        "listings",
        _part_of("matches", "match_id"),
        sa.Column("owner_id", Id, primary_key=True),
        sa.Column("seat", sa.Text),
        sa.Column("external_id", sa.Text),
        *_required(sa.Text(), "status"),
        *_required(sa.Boolean(), "your_turn"),
        *_required(sa.BigInteger(), "updated_at"),
    )
    latest = ["updated_at", "match_id"]
    op.create_index("listings_by_activity", "listings", ["owner_id", *latest])
    op.create_index("listings_by_status", "listings", ["owner_id", "status", *latest])
    on_turn = "your_turn" if op.get_context().dialect.name == "postgresql" else "your_turn = 1"
    _partial_index("listings_by_turn", "listings", ["owner_id", *latest], on_turn)
    _partial_index(
        "listings_by_external_id",
        "listings",
        ["owner_id", "external_id", *latest],
        "external_id IS NOT NULL",
    )


def _messages() -> None:
    op.create_table(
        "receipts",
        sa.Column("key_digest", Id, primary_key=True),
        *_required(sa.Text(), "fingerprint", "subject_id", "salt"),
        *_required(sa.Integer(), "version"),
        *_required(sa.BigInteger(), "created_at"),
    )
    op.create_index("receipts_by_age", "receipts", ["created_at"])
    op.create_table(
        "webhooks",
        sa.Column("id", Id, primary_key=True),
        sa.Column("key_id", Id, sa.ForeignKey("api_keys.id"), nullable=False),
        *_required(sa.Text(), "body"),
        *_required(sa.Integer(), "attempts"),
        *_required(sa.BigInteger(), "due_at"),
    )
    op.create_index("webhooks_by_due", "webhooks", ["due_at"])
    op.create_table(
        "notices", sa.Column("id", sa.Integer, primary_key=True), *_required(sa.Text(), "notice")
    )


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _part_of(table: str, name: str) -> sa.Column[str]:
    return sa.Column(name, Id, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True)


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(
        name, table, columns, postgresql_where=sa.text(where), sqlite_where=sa.text(where)
    )
