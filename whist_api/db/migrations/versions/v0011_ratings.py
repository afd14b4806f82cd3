"""Add ratings, their history, and the queue of hands to be rated."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column(
        "listings", sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false())
    )

    op.create_table(
        "pending_hands",
        sa.Column("match_id", Id, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("hand", sa.Text, nullable=False),
        *(
            sa.Column(seat, Id, sa.ForeignKey("players.id", ondelete="SET NULL"))
            for seat in ("south", "west", "north", "east")
        ),
    )
    op.create_index("pending_hands_by_due", "pending_hands", ["due_at"])

    op.create_table(
        "ratings", _player_id(), sa.Column("platform", Id, nullable=False), *_rating(), *_totals()
    )
    is_established = sa.text("hands >= 30")
    op.create_index(
        "ratings_by_value",
        "ratings",
        ["platform", "value", "played_at"],
        postgresql_where=is_established,
        sqlite_where=is_established,
    )
    op.create_table(
        "rating_days", _player_id(), sa.Column("day", sa.Integer, primary_key=True), *_rating()
    )

    op.create_table(
        "rated_hands",
        _player_id(),
        sa.Column(
            "match_id", Id, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("forfeited", sa.Boolean, nullable=False),
        sa.Column("value_before", sa.Double, nullable=False),
        sa.Column("value_after", sa.Double, nullable=False),
        *_totals(),
    )
    op.create_index("rated_hands_by_match", "rated_hands", ["match_id"])


def _player_id() -> sa.Column[str]:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", Id, player, primary_key=True)


def _rating() -> list[sa.Column[Any]]:
    return [
        sa.Column("value", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("shared_deviation", sa.Double, nullable=False),
        sa.Column("hands", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
    ]


def _totals() -> list[sa.Column[Any]]:
    return [
        sa.Column("tricks", sa.Double, nullable=False),
        sa.Column("par", sa.Double, nullable=False),
        sa.Column("trumps_dealt", sa.Integer, nullable=False),
        sa.Column("trumps_expected", sa.Double, nullable=False),
    ]
